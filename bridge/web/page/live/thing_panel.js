// One object, and on the embedded region the means to move or remove it.

import { button, field, form, h, note, show } from "../common/dom.js";
import { attempt } from "./notice.js";

/** @import { Thing } from "./live_map.js" */
/** @import { Service } from "./service.js" */

const DEGREES = 180 / Math.PI;

export class ThingPanel {
  /** @type {Thing | undefined} */
  #thing;
  #heading = h("div");
  #inputs = ["East", "North", "Bearing"].map(() =>
    h("input", { type: "number", step: "any", required: true }),
  );
  #service;

  /**
   * @param {Service} service
   * @param {() => void} removed
   */
  constructor(service, removed) {
    this.#service = service;
    const [x, y, bearing] = this.#inputs;
    const move = () =>
      this.#thing &&
      this.move(
        this.#thing,
        x.valueAsNumber,
        y.valueAsNumber,
        (90 - bearing.valueAsNumber) / DEGREES,
      );
    const remove = async () => {
      const thing = this.#thing;
      await service.handle("remove-object", { id: thing?.id });
      removed();
      return `Removed: ${thing?.label}.`;
    };
    this.element = h(
      "div",
      {},
      this.#heading,
      h(
        "div",
        { class: "director embedded" },
        note("Drag it on the map, or say where it is to go."),
        form("Move", move, field("East", x), field("North", y), field("Bearing", bearing)),
        button("Remove", () => attempt(remove), { class: "danger" }),
      ),
    );
  }

  /** @param {Thing | undefined} thing */
  update(thing) {
    const before = this.#thing;
    this.#thing = thing;
    if (!thing) return show(this.#heading, note("It has been taken up, or is gone."));
    const { x, y, heading } = thing.box;
    show(
      this.#heading,
      h("h2", {}, thing.label),
      h("p", {}, h("code", {}, thing.name), ` at ${x.toFixed(1)}, ${y.toFixed(1)}`),
    );
    if (JSON.stringify(before?.box) === JSON.stringify(thing.box)) return;
    [x, y, (450 - ((heading * DEGREES) % 360)) % 360].forEach((value, index) => {
      this.#inputs[index].valueAsNumber = Number(value.toFixed(1));
    });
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
}
