// How far a region's marking has come: what the cast lacks, and what is wrong.

import { h, section, show } from "../common/dom.js";

/** @import { Service } from "./service.js" */
/** @import { Review } from "./types.js" */

const REVIEW_MS = 2000;

/** @type {(text: string) => (Node | string)[]} With `words` in the type of code. */
const withCode = (text) => text.split("`").map((part, i) => (i % 2 ? h("code", {}, part) : part));

/** @type {(title: string, items: (Node | string)[][]) => Node | false} */
const listed = (title, items) =>
  items.length > 0 && section(title, h("ul", {}, ...items.map((item) => h("li", {}, ...item))));

export class Marking {
  element = h("div");
  /** @type {Review["spots"]} */
  spots = [];
  #due = 0;
  #service;

  /** @param {Service} service */
  constructor(service) {
    this.#service = service;
  }

  /** Asks the service, unless it just has. */
  async refresh() {
    if (performance.now() < this.#due) return;
    /** @type {Review} */
    const { spots, mistakes, lacks } = await this.#service.read("marking");
    this.#due = performance.now() + REVIEW_MS;
    this.spots = spots;
    show(
      this.element,
      listed(
        "Mistakes in the marking",
        mistakes.map(({ displayName, position: { x, y }, text }) => [
          h("b", {}, displayName),
          ` at ${x.toFixed(0)}, ${y.toFixed(0)}: `,
          ...withCode(text),
        ]),
      ),
      listed("Still lacking", lacks.map(withCode)),
    );
  }
}
