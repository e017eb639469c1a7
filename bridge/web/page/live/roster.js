// A list that can be searched, and that gives way to the details of one entry.

import { button, h, note, show, showEach, swatch } from "../common/dom.js";

/** @import { Panel } from "./state.js" */

/** @typedef {{name: string, label: string, remark: string, detail?: string, colour?: string}} Entry */

const MOST_SHOWN = 150;

export class Roster {
  /** @type {Panel | undefined} Those of the chosen entry, if any. */
  details;
  #chosen = "";
  /** @type {Entry[]} */
  #entries = [];
  #rows = h("div", { class: "roster" });
  #rest = note("None.");
  #search;
  #list;
  #back;
  #frame;
  #slot = h("div");
  #choose;
  #detailsOf;

  /**
   * @param {string} plural Such as `people`.
   * @param {(name: string) => void} choose Is given "" on the way back.
   * @param {(name: string) => Panel} detailsOf Makes them anew for each choice, so
   *   that nothing of one entry's can show for the next.
   */
  constructor(plural, choose, detailsOf) {
    this.#choose = choose;
    this.#detailsOf = detailsOf;
    this.#search = h("input", {
      type: "search",
      placeholder: `Find ${plural}`,
      "aria-label": `Find ${plural}`,
      input: () => this.#showRows(),
    });
    this.#list = h("div", {}, this.#search, this.#rows, this.#rest);
    this.#back = button(`‹ All ${plural}`, () => this.goBack(), { class: "link" });
    const escape = (/** @type {KeyboardEvent} */ { key, target }) => {
      const isField = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
      if (key === "Escape" && !isField) this.goBack();
    };
    this.#frame = h("div", { hidden: true, keydown: escape }, this.#back, this.#slot);
    this.element = h("div", {}, this.#list, this.#frame);
  }

  /**
   * @param {Entry[]} entries
   * @param {string} chosen Empty for the list.
   */
  show(entries, chosen) {
    if (chosen !== this.#chosen) this.#open(chosen);
    this.details?.show();
    if (JSON.stringify(entries) === JSON.stringify(this.#entries)) return;
    this.#entries = entries;
    this.#showRows();
  }

  #showRows() {
    const wanted = this.#search.value.trim().toLowerCase();
    const found = this.#entries.filter(({ name, label, remark }) =>
      `${name} ${label} ${remark}`.toLowerCase().includes(wanted),
    );
    const rows = showEach(
      this.#rows,
      found.slice(0, MOST_SHOWN),
      ({ name }) => name,
      ({ name }) => button("", () => this.#enter(name)),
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
  #open(name) {
    this.#chosen = name;
    this.details = name ? this.#detailsOf(name) : undefined;
    this.#slot.replaceChildren(this.details?.element ?? "");
    this.#list.hidden = name !== "";
    this.#frame.hidden = name === "";
    this.element.closest("[role=tabpanel]")?.scrollTo(0, 0);
  }

  /** Returns to the list, and to the row by which it was left. */
  goBack() {
    const row = this.#rows.querySelector(`[data-key="${CSS.escape(this.#chosen)}"]`);
    this.#choose("");
    (row instanceof HTMLElement ? row : this.#search).focus();
  }

  /** @param {string} name */
  #enter(name) {
    this.#choose(name);
    this.#back.focus();
  }
}
