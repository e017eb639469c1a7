// The region's objects, and on the embedded one the means to move or remove them.

import { button, field, form, h, note, show } from "../common/dom.js";
import { announce, attempt } from "./notice.js";
import { Roster } from "./roster.js";
import { Setting } from "./setting.js";

/** @import { Thing } from "./live_map.js" */
/** @import { Service } from "./service.js" */
/** @import { Panel, State } from "./state.js" */
/** @import { Frame } from "./types.js" */

const DEGREES = 180 / Math.PI;
const AS_WRITTEN = "Buildings and furniture now stand as world.toml has them.";

/** @type {(labels: string[]) => string} */
const someOf = (labels) =>
  labels.slice(0, 3).join(", ") + (labels.length > 3 ? ` and ${labels.length - 3} more` : "");

export class ThingsPanel {
  #lastChange = h("p");
  #unkept = h("p", { class: "note" });
  /** Whether changes by hand have given way to world.toml since the last one. */
  #isLaidOutAgain = false;
  #marking;
  #undo;
  #keep;
  #roster;
  #service;
  #state;
  #things;

  /**
   * @param {Service} service
   * @param {State} state
   * @param {() => Thing[]} things
   * @param {HTMLElement} marking Goes above the list.
   */
  constructor(service, state, things, marking) {
    this.#service = service;
    this.#state = state;
    this.#things = things;
    this.#marking = marking;
    /** @type {(label: string, call: () => Promise<unknown>, outcome: string) => HTMLElement} */
    const action = (label, call, outcome) =>
      button(label, () => attempt(() => call().then(() => outcome)));
    this.#undo = action("Undo", () => service.handle("undo"), "Undone.");
    this.#keep = action("Keep in world.toml", () => service.handle("keep"), "Kept in world.toml.");
    const reload = action(
      "Reload the scenario",
      () => service.call("Director/Reload"),
      "The scenario is reloaded.",
    );
    this.#roster = new Roster(
      "things",
      (thing) => state.change({ thing }),
      (name) => this.#detailsOf(name),
    );
    this.element = h(
      "div",
      {},
      h(
        "section",
        { class: "director embedded changes", "aria-label": "Changes" },
        h("div", { class: "row spread" }, this.#lastChange, this.#undo),
        this.#unkept,
        h("div", { class: "row" }, this.#keep, reload),
      ),
      marking,
      this.#roster.element,
    );
    state.watch((before) => this.#noticeLosses(before));
  }

  show() {
    const { lastChange: last, unkept } = this.#state.frame;
    show(this.#lastChange, last && `${last.removed ? "Removed" : "Moved"}: ${last.label}.`);
    show(
      this.#unkept,
      unkept.length > 0 && `Not kept yet, so a reload or a restart puts back: ${someOf(unkept)}.`,
      this.#isLaidOutAgain && AS_WRITTEN,
    );
    this.#marking.hidden = this.#state.thing !== "";
    this.#undo.hidden = !last;
    this.#keep.hidden = unkept.length === 0;
    const entries = this.#things().map(({ name, label }) => ({ name, label, remark: name }));
    this.#roster.show(entries, this.#state.thing);
  }

  /**
   * @param {Thing} thing
   * @param {number} x
   * @param {number} y
   */
  move({ id, label, box }, x, y, heading = box.heading) {
    return attempt(async () => {
      await this.#service.handle("move-object", { id, x, y, heading });
      return `Moved: ${label}.`;
    });
  }

  /** @param {Frame} before */
  #noticeLosses({ run, region, unkept }) {
    const { frame } = this.#state;
    if (frame.lastChange) this.#isLaidOutAgain = false;
    if (unkept.length === 0 || (run === frame.run && region.revision === frame.region.revision)) {
      return;
    }
    this.#isLaidOutAgain = true;
    if (run !== frame.run) announce(`The service has restarted. ${AS_WRITTEN}`);
  }

  /**
   * @param {string} name
   * @returns {Panel}
   */
  #detailsOf(name) {
    const find = () => this.#things().find((thing) => thing.name === name);
    const settings = ["East", "North", "Bearing"].map(
      () => new Setting(h("input", { type: "number", step: "any", required: true })),
    );
    const [x, y, bearing] = settings.map(({ control }) => control);
    const move = async () => {
      const thing = find();
      const heading = (90 - bearing.valueAsNumber) / DEGREES;
      if (thing) await this.move(thing, x.valueAsNumber, y.valueAsNumber, heading);
      settings.forEach((setting) => setting.sent());
    };
    const remove = async () => {
      const thing = find();
      await this.#service.handle("remove-object", { id: thing?.id });
      this.#roster.goBack();
      return `Removed: ${thing?.label}.`;
    };
    const title = h("div");
    const controls = h(
      "div",
      { class: "director embedded" },
      note("Drag it on the map, or say where it is to go."),
      form("Move", move, field("East", x), field("North", y), field("Bearing", bearing)),
      button("Remove", () => attempt(remove), { class: "danger" }),
    );
    return {
      element: h("div", {}, title, controls),
      show() {
        const thing = find();
        controls.hidden = !thing;
        if (!thing) return show(title, note("It has been taken up, or is gone."));
        const { box } = thing;
        const texts = [box.x, box.y, (450 - ((box.heading * DEGREES) % 360)) % 360].map((value) =>
          value.toFixed(1),
        );
        settings.forEach((setting, index) => setting.show(texts[index]));
        show(
          title,
          h("h2", {}, thing.label),
          h("p", {}, h("code", {}, name), ` at ${texts[0]}, ${texts[1]}`),
        );
      },
    };
  }
}
