// What is said in the region, and the reader's own walk through the embedded one.

import { button, field, form, h, note, section } from "../common/dom.js";
import { ARROWS } from "../map/gestures.js";
import { baseOf } from "../map/scenery.js";
import { Log } from "./log.js";
import { announce, attempt } from "./notice.js";
import { nameInput, visitorId, visitorName } from "./speech.js";

/** @import { MapView } from "../map/map_view.js" */
/** @import { Point } from "../map/types.js" */
/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Frame } from "./types.js" */

const STRIDE_METRES = 4;

export class VisitPanel {
  #heard = new Log("Heard");
  #line = h("input", { required: true, autocomplete: "off", maxlength: 1000 });
  #name = nameInput();
  #paused = h("p", { class: "hint" }, "The town is paused. Press Resume to walk and be heard.");
  #outside;
  #inside;
  #service;
  #state;
  #view;

  /**
   * @param {Service} service
   * @param {State} state
   * @param {MapView} view
   */
  constructor(service, state, view) {
    this.#service = service;
    this.#state = state;
    this.#view = view;
    this.#outside = form(
      "Walk in",
      () => attempt(() => this.#enter()),
      field("Your name", this.#name),
    );
    this.#inside = h(
      "div",
      {},
      note(
        "Click the map to walk there, or use Shift and the arrow keys on it. Those near you hear what you say.",
      ),
      this.#paused,
      form("Say aloud", () => attempt(() => this.#say()), field("Your words", this.#line)),
      button("Leave", () => attempt(() => this.#leave().then(() => this.#name.focus()))),
    );
    this.element = h(
      "div",
      { class: "visit" },
      h("div", { class: "director embedded" }, section("Walk about", this.#outside, this.#inside)),
      section("Heard in the region", this.#heard.element),
    );
    view.surface.addEventListener("keydown", (event) => this.#stride(event));
    addEventListener("pagehide", () => state.visitor && attempt(() => this.#leave()));
    state.watch((before) => {
      if (!this.#selfIn(before) || this.#selfIn(state.frame)) return;
      state.change({ visitor: undefined });
      announce("Your visit has ended.");
    });
  }

  show() {
    const { visitor, heard, frame } = this.#state;
    this.#outside.hidden = visitor !== undefined;
    this.#inside.hidden = visitor === undefined;
    this.#paused.hidden = !frame.region.paused;
    this.#heard.show(heard);
  }

  /** Fetches what was told in private, such as a quest's next step. */
  async refresh() {
    const { visitor, heard } = this.#state;
    if (!visitor) return;
    const { privateReply } = await this.#service.handle("look", { id: visitor.id });
    if (privateReply) this.#state.addLines(heard, { label: "Only to you", text: privateReply });
  }

  /** @param {Point} point */
  walkTo([x, y]) {
    return attempt(() => this.#service.handle("walk", { id: this.#state.visitor?.id, x, y }));
  }

  /** @param {Frame} frame */
  #selfIn({ people }) {
    return people.find(({ id }) => id === this.#state.visitor?.id);
  }

  async #enter() {
    const { x, y } = this.#view.camera;
    const request = { id: visitorId(), visitor: visitorName(), x, y };
    const { id, visitor } = await this.#service.handle("enter", request);
    this.#state.change({ visitor: { id, label: visitor } });
    this.#line.focus();
  }

  async #leave() {
    const { visitor } = this.#state;
    this.#state.change({ visitor: undefined });
    await this.#service.handle("leave", { id: visitor?.id, visitor: visitor?.label });
  }

  async #say() {
    const { visitor, heard } = this.#state;
    const text = this.#line.value;
    const request = { id: visitor?.id, visitor: visitor?.label, text };
    const { privateReply, unheard } = await this.#service.handle("say", request);
    if (unheard) return "No one heard that, since the town is paused.";
    if (privateReply) this.#state.addLines(heard, { label: "Only to you", text: privateReply });
    if (this.#line.value === text) this.#line.value = "";
    this.#heard.scrollToNewest();
    return undefined;
  }

  /** @param {KeyboardEvent} event */
  #stride(event) {
    const arrow = ARROWS[event.key];
    const box = arrow && event.shiftKey && this.#selfIn(this.#state.frame)?.box;
    if (!arrow || !box) return;
    event.preventDefault();
    const { camera } = this.#view;
    const [x, y] = baseOf(box);
    const [left, top] = camera.project([x, y, 0]);
    const pixels = STRIDE_METRES * camera.scale;
    this.walkTo(camera.groundAt(left + arrow[0] * pixels, top + arrow[1] * pixels));
  }
}
