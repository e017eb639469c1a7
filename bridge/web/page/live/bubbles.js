// What people have just said, over their heads.

import { h } from "../common/dom.js";
import { figurePixels } from "../map/figures.js";

/** @import { Camera } from "../map/camera.js" */
/** @import { Figure } from "../map/figures.js" */
/** @import { Line } from "./state.js" */

const MOST_AT_ONCE = 8;
const GAP = 6;

/**
 * Moves `box` up or down until it is clear of the others.
 * @param {DOMRect} box
 * @param {DOMRect[]} others
 * @param {1 | -1} down
 */
function dodge(box, others, down) {
  for (const other of [...others].sort((a, b) => down * (a.y - b.y))) {
    const meets = other.left < box.right && box.left < other.right;
    if (meets && other.top < box.bottom && box.top < other.bottom) {
      box.y = down > 0 ? other.bottom + GAP : other.top - box.height - GAP;
    }
  }
}

export class Bubbles {
  element = h("div", { class: "bubbles", "aria-hidden": "true" });
  /** @type {Map<string, {id: number, bubble: HTMLElement, msLeft: number}>} By speaker, oldest first. */
  #shown = new Map();
  #lastId = 0;
  #lastUpdate = performance.now();

  /**
   * Returns whether any came or went.
   * @param {Line[]} heard
   * @param {boolean} paused Bubbles stay while the region is.
   */
  update(heard, paused) {
    const passed = performance.now() - this.#lastUpdate;
    this.#lastUpdate += passed;
    const count = this.#shown.size;
    for (const [speaker, entry] of this.#shown) {
      if (!paused) entry.msLeft -= passed;
      if (entry.msLeft < 0 || !heard.some(({ id }) => id === entry.id)) this.#remove(speaker);
    }
    const lines = heard.filter(({ id }) => id > this.#lastId);
    for (const { id, speaker, label, text } of lines) {
      this.#lastId = id;
      if (!speaker) continue;
      this.#remove(speaker);
      const bubble = h(
        "p",
        { hidden: true },
        h("bdi", { class: "speaker" }, label),
        " ",
        h("bdi", {}, text),
      );
      this.element.append(bubble);
      this.#shown.set(speaker, { id, bubble, msLeft: Math.min(12_000, 3500 + 60 * text.length) });
    }
    return lines.length > 0 || this.#shown.size !== count;
  }

  /**
   * @param {Camera} camera
   * @param {Figure[]} figures Those on the screen.
   */
  place(camera, figures) {
    /** @type {DOMRect[]} */
    const taken = [];
    for (const [speaker, { bubble }] of [...this.#shown].reverse()) {
      const figure = figures.find(({ person }) => person.name === speaker);
      bubble.hidden = !figure || taken.length === MOST_AT_ONCE;
      if (!figure || bubble.hidden) continue;
      const [left, top] = camera.project(figure.feet);
      const box = new DOMRect(0, 0, bubble.offsetWidth, bubble.offsetHeight);
      box.x = Math.max(2, Math.min(camera.width - box.width - 2, left - box.width / 2));
      box.y = top - figurePixels(camera) - box.height - 8;
      dodge(box, taken, -1);
      const below = box.top < 0;
      if (below) {
        box.y = Math.max(2, top + 28);
        dodge(box, taken, 1);
      }
      bubble.classList.toggle("below", below);
      bubble.hidden = box.bottom > camera.height;
      if (bubble.hidden) continue;
      taken.push(box);
      bubble.style.transform = `translate(${Math.round(box.x)}px, ${Math.round(box.y)}px)`;
      bubble.style.setProperty("--tail", `${left - box.x}px`);
    }
  }

  /** @param {string} speaker */
  #remove(speaker) {
    this.#shown.get(speaker)?.bubble.remove();
    this.#shown.delete(speaker);
  }
}
