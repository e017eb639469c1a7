// Lines that were said, with the newest in view unless the reader scrolls back.

import { h, showEach } from "../common/dom.js";

/** @import { Line } from "./state.js" */

/** @param {Line} line */
function paragraphOf({ label, text, remark }) {
  return h(
    "p",
    {},
    h("bdi", { class: "speaker" }, label),
    " ",
    h("bdi", {}, text),
    remark && h("small", {}, ` (${remark})`),
  );
}

export class Log {
  #lines = h("div");

  /** @param {string} label */
  constructor(label) {
    // The style sheet has it scroll from its end, where it so stays while hidden.
    const attributes = { class: "dialog", role: "log", "aria-label": label, tabindex: 0 };
    this.element = h("div", attributes, this.#lines);
  }

  /** @param {Line[]} lines */
  show(lines) {
    showEach(this.#lines, lines, ({ id }) => `${id}`, paragraphOf);
  }

  scrollToNewest() {
    this.element.scrollTop = 0;
  }
}
