// The light at an hour of the day.

import { between, dot } from "./solids.js";

/** @import { Point } from "./types.js" */

/** @type {[number, Point][]} An hour, and how much red, green and blue it has. */
const TINTS = [
  [0, [0.4, 0.46, 0.68]],
  [4.5, [0.4, 0.46, 0.68]],
  [6.25, [0.95, 0.8, 0.76]],
  [8, [1, 0.98, 0.94]],
  [12, [1, 1, 1]],
  [16, [1, 0.98, 0.92]],
  [18, [1, 0.8, 0.66]],
  [20, [0.4, 0.46, 0.68]],
  [24, [0.4, 0.46, 0.68]],
];

/** @type {(colour: number) => Point} */
export const channels = (colour) => [colour >> 16, (colour >> 8) & 255, colour & 255];

export class Light {
  /** @param {number} hour From 0 up to 24. */
  constructor(hour) {
    this.hour = hour;
    const next = TINTS.findIndex(([from]) => from > hour);
    const [[from, before], [to, after]] = [TINTS[next - 1], TINTS[next]];
    this.tint = between(before, after, (hour - from) / (to - from));

    // The sun passes from east to west by way of the south, and the moon too.
    const arc = (((hour + 6) % 12) / 12) * Math.PI;
    const height = 0.42 + 0.45 * Math.sin(arc);
    /** @type {Point} */
    this.sun = [
      Math.cos(arc) * Math.cos(height),
      -Math.sin(arc) * Math.cos(height),
      Math.sin(height),
    ];
    /** From 0 by day to 1 at night. */
    this.darkness = (1 - this.tint[0]) / 0.6;
    /** Shadows fade while one light takes over from the other. */
    this.shadow = Math.min(1, 3 * Math.sin(arc)) * (0.26 - 0.12 * this.darkness);
  }

  /**
   * The CSS colour of a face.
   * @param {number} colour
   * @param {Point} normal
   */
  shade(colour, normal, brightness = 1) {
    const sunlit = Math.max(0, dot(normal, this.sun));
    const level = brightness * (0.8 + 0.04 * normal[2] + 0.24 * sunlit);
    const lit = channels(colour).map((value, i) => Math.round(value * level * this.tint[i]));
    return `rgb(${lit.join(" ")})`;
  }

  /**
   * Where a point's shadow falls.
   * @param {Point} point
   * @returns {Point}
   */
  cast([x, y, z]) {
    const reach = z / this.sun[2];
    return [x - this.sun[0] * reach, y - this.sun[1] * reach, 0];
  }
}
