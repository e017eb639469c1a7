// Panels of which one shows at a time.

import { button, h } from "../common/dom.js";
import { ARROWS } from "../map/gestures.js";

export class Tabs {
  /** @type {Map<string, {tab: HTMLElement, panel: HTMLElement}>} */
  #entries = new Map();
  #choose;

  /**
   * @param {Record<string, {element: HTMLElement}>} contents By label.
   * @param {(label: string) => void} choose
   */
  constructor(contents, choose) {
    this.#choose = choose;
    const list = h("div", { role: "tablist" });
    this.element = h("div", { class: "tabs" }, list);
    for (const [label, { element }] of Object.entries(contents)) {
      const tab = button(label, () => choose(label), {
        role: "tab",
        keydown: (event) => this.#step(label, event),
      });
      const panel = h("div", { role: "tabpanel", "aria-label": label }, element);
      list.append(tab);
      this.element.append(panel);
      this.#entries.set(label, { tab, panel });
    }
  }

  /** @param {string} open */
  show(open) {
    for (const [label, { tab, panel }] of this.#entries) {
      tab.setAttribute("aria-selected", String(label === open));
      tab.tabIndex = label === open ? 0 : -1;
      panel.hidden = label !== open;
    }
  }

  /**
   * @param {string} from
   * @param {KeyboardEvent} event
   */
  #step(from, event) {
    const step = ARROWS[event.key]?.[0];
    if (!step) return;
    const labels = [...this.#entries.keys()];
    const next = labels[(labels.indexOf(from) + step + labels.length) % labels.length];
    this.#choose(next);
    this.#entries.get(next)?.tab.focus();
  }
}
