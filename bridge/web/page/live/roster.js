// A list that can be searched, and that gives way to the details of one entry.

import { button, h, note, show, showEach, swatch } from "../common/dom.js";

/** @typedef {{name: string, label: string, remark: string, detail?: string, colour?: string}} Entry */

const MOST_SHOWN = 150;

export class Roster {
  /** The name of the entry whose details show, if any. */
  chosen = "";
  /** @type {Entry[]} */
  #entries = [];
  #rows = h("div", { class: "roster" });
  #rest = note("None.");
  #search;
  #list;
  #back;
  #details;
  #choose;

  /**
   * @param {string} plural Such as `people`.
   * @param {HTMLElement} details
   * @param {(name: string) => void} choose Is given "" on the way back.
   */
  constructor(plural, details, choose) {
    this.#choose = choose;
    this.#search = h("input", {
      type: "search",
      placeholder: `Find ${plural}`,
      "aria-label": `Find ${plural}`,
      input: () => this.#show(),
    });
    this.#list = h("div", {}, this.#search, this.#rows, this.#rest);
    this.#back = button(`‹ All ${plural}`, () => this.goBack(), { class: "link" });
    const escape = (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && this.goBack();
    this.#details = h("div", { hidden: true, keydown: escape }, this.#back, details);
    this.element = h("div", {}, this.#list, this.#details);
  }

  /** @param {Entry[]} entries */
  update(entries) {
    if (JSON.stringify(entries) === JSON.stringify(this.#entries)) return;
    this.#entries = entries;
    this.#show();
  }

  #show() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#entries.filter(({ name, label, remark }) =>
      `${name} ${label} ${remark}`.toLowerCase().includes(wanted),
    );
    const rows = showEach(
      this.#rows,
      found.slice(0, MOST_SHOWN),
      ({ name }) => name,
      ({ name }) => h("button", { type: "button", click: () => this.#enter(name) }),
    );
    rows.forEach((row, index) => {
      const { label, remark, detail, colour } = found[index];
      show(
        row,
        colour && swatch(colour),
        h("b", {}, label),
        " ",
        h("i", {}, remark),
        " ",
        detail && h("small", {}, detail),
      );
    });
    const more = found.length - rows.length;
    show(this.#rest, found.length === 0 && "None.", more > 0 && `And ${more} more.`);
  }

  /** @param {string} name Empty for the list. */
  open(name) {
    this.chosen = name;
    this.#list.hidden = name !== "";
    this.#details.hidden = name === "";
    this.element.parentElement?.scrollTo(0, 0);
  }

  /** Returns to the list, and to the row by which it was left. */
  goBack() {
    const row = this.#rows.querySelector(`[data-key="${CSS.escape(this.chosen)}"]`);
    this.#choose("");
    (row instanceof HTMLElement ? row : this.#search).focus();
  }

  /** @param {string} name */
  #enter(name) {
    this.#choose(name);
    this.#back.focus();
  }
}
