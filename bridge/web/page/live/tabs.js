// Panels of which one shows at a time.

import { button, h } from "../common/dom.js";
import { ARROWS } from "../map/gestures.js";

export class Tabs {
  /** @type {Map<string, {tab: HTMLElement, panel: HTMLElement}>} */
  #entries = new Map();
  current = "";

  /** @param {Record<string, HTMLElement>} contents By label. */
  constructor(contents) {
    const list = h("div", { role: "tablist", keydown: (event) => this.#step(event) });
    this.element = h("div", { class: "tabs" }, list);
    for (const [label, content] of Object.entries(contents)) {
      const tab = button(label, () => this.open(label), { role: "tab" });
      const panel = h("div", { role: "tabpanel", "aria-label": label }, content);
      list.append(tab);
      this.element.append(panel);
      this.#entries.set(label, { tab, panel });
    }
    this.open(Object.keys(contents)[0]);
  }

  /** @param {string} wanted */
  open(wanted) {
    this.current = wanted;
    for (const [label, { tab, panel }] of this.#entries) {
      tab.setAttribute("aria-selected", String(label === wanted));
      tab.tabIndex = label === wanted ? 0 : -1;
      panel.hidden = label !== wanted;
    }
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = ARROWS[event.key]?.[0];
    if (!step) return;
    const labels = [...this.#entries.keys()];
    this.open(labels[(labels.indexOf(this.current) + step + labels.length) % labels.length]);
    this.#entries.get(this.current)?.tab.focus();
  }
}
