// Writes names on the map, leaving out any that would cover an earlier one.

import { figurePixels } from "./figures.js";

/** @import { Camera } from "./camera.js" */
/** @import { Figure } from "./figures.js" */
/** @import { Scenery } from "./scenery.js" */
/** @import { Place, Point } from "./types.js" */

const SANS = "system-ui, sans-serif";
const SERIF = "Georgia, serif";
const STYLES = {
  person: { font: `600 10px ${SANS}`, ink: "#ffffff", plate: "rgb(35 30 25 / 0.72)" },
  place: { font: `italic 600 12px ${SERIF}`, ink: "#4b3516", plate: "rgb(255 248 228 / 0.7)" },
  fixture: { font: `10px ${SANS}`, ink: "#3a3228", plate: "rgb(255 252 244 / 0.78)" },
};
const LINE_PIXELS = 15;

/** A thing is named once it shows this large, or sooner if it is the only one. */
const NAMED_FROM_PIXELS = { unique: 28, common: 260 };

export class Labels {
  /** @type {{left: number, top: number, half: number}[]} */
  #taken = [];
  /** @type {Set<string>} */
  #written = new Set();
  #context;
  #camera;

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   */
  constructor(context, camera) {
    this.#context = context;
    this.#camera = camera;
    context.textAlign = "center";
    context.textBaseline = "middle";
  }

  /** @param {Figure[]} figures The most important first. */
  namePeople(figures) {
    const size = figurePixels(this.#camera);
    // People walk over the names of places.
    const places = this.#taken.splice(0);
    for (const { feet } of figures) {
      const [left, top] = this.#camera.project(feet);
      this.#taken.push({ left, top: top - size / 2, half: size / 4 });
    }
    for (const { person, feet } of this.#camera.scale < 3 ? [] : figures) {
      const [left, top] = this.#camera.project(feet);
      const held = [...new Set(person.holdings.map((item) => item.label))].join(", ");
      const text = held && this.#camera.scale > 8 ? `${person.label} · ${held}` : person.label;
      this.#write(text, left, top + 13, STYLES.person);
    }
    this.#taken.push(...places);
  }

  /** @param {Place[]} places */
  namePlaces(places) {
    const camera = this.#camera;
    for (const { label, box } of places) {
      if (Math.max(box.length, box.width) * camera.scale < 40) continue;
      this.#write(label, ...camera.project([box.x, box.y, box.z]), STYLES.place);
    }
  }

  /** @param {Scenery} scenery */
  nameFixtures(scenery) {
    const camera = this.#camera;
    const named = scenery.map.fixtures.filter(({ label }) => label);
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { label } of named) counts.set(label, (counts.get(label) ?? 0) + 1);
    for (const { label, box } of named.sort((a, b) => b.box.height - a.box.height)) {
      const unique = counts.get(label) === 1;
      const pixels = Math.max(box.length, box.width) * camera.scale;
      if (pixels < NAMED_FROM_PIXELS[unique ? "unique" : "common"]) continue;
      if (unique && this.#written.has(label)) continue;
      /** @type {Point} */
      const peak = [box.x, box.y, box.z + box.height];
      if (!camera.sees(peak) || scenery.inFrontOf(peak).length > 0) continue;
      const [left, top] = camera.project(peak);
      this.#write(label, left, top - 8, STYLES.fixture);
    }
  }

  /**
   * @param {string} text
   * @param {number} left
   * @param {number} top
   * @param {{font: string, ink: string, plate: string}} style
   */
  #write(text, left, top, { font, ink, plate }) {
    const context = this.#context;
    if (left < 0 || top < 0 || left > this.#camera.width || top > this.#camera.height) return;
    context.font = font;
    const half = context.measureText(text).width / 2 + 4;
    const covers = this.#taken.some(
      (other) =>
        Math.abs(other.left - left) < other.half + half && Math.abs(other.top - top) < LINE_PIXELS,
    );
    if (covers) return;
    this.#taken.push({ left, top, half });
    this.#written.add(text);
    context.beginPath();
    context.roundRect(left - half, top - LINE_PIXELS / 2, 2 * half, LINE_PIXELS, 5);
    context.fillStyle = plate;
    context.fill();
    context.fillStyle = ink;
    context.fillText(text, left, top + 0.5);
  }
}
