// Paints the terrain as a flat slab, with its hills shaded and its waters blue.

import { trace } from "./camera.js";
import { channels } from "./light.js";
import { between } from "./solids.js";

/** @import { Camera } from "./camera.js" */
/** @import { Light } from "./light.js" */
/** @import { Ground, Point } from "./types.js" */

const PICTURE_PIXELS = 800;
const SLAB_METRES = 1.6;
const SOIL = 0x8d7355;
const SAND = channels(0xd9cba0);
const SHALLOWS = channels(0x8cc4c9);
const DEEPS = channels(0x4689ad);

/** @type {(value: number) => number} */
const clamp = (value) => Math.min(1, Math.max(0, value));

/**
 * Reads between the points of a grid.
 * @param {(column: number, row: number) => number} at
 * @param {number} x
 * @param {number} y
 */
function interpolate(at, x, y) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [east, north] = [x - column, y - row];
  const along = (/** @type {number} */ r) => at(column, r) * (1 - east) + at(column + 1, r) * east;
  return along(row) * (1 - north) + along(row + 1) * north;
}

/** @type {(column: number, row: number) => number} From -0.5 to 0.5. */
function noise(column, row) {
  const mixed = Math.imul(column, 374761393) + Math.imul(row, 668265263);
  return (Math.imul(mixed ^ (mixed >>> 13), 1274126177) >>> 8) / 2 ** 24 - 0.5;
}

/**
 * The colour of the ground, so many samples east and north of its corner.
 * @param {Ground} ground
 * @returns {(x: number, y: number) => Point}
 */
function colouring({ columns, rows, step, heightsCm, colour }) {
  /** @type {(column: number, row: number) => number} */
  const sample = (column, row) =>
    heightsCm[
      Math.max(0, Math.min(rows - 1, row)) * columns + Math.max(0, Math.min(columns - 1, column))
    ] / 100;
  /** @type {(column: number, row: number) => number} Lit from the south-east. */
  const slope = (column, row) => (sample(column - 1, row + 1) - sample(column + 1, row - 1)) / step;
  const turf = channels(colour);

  return (x, y) => {
    const height = interpolate(sample, x, y);
    const mottle =
      0.07 * interpolate(noise, x / 7, y / 7) + 0.05 * interpolate(noise, x * 0.9, y * 0.9);
    const level = 1 + mottle + 0.2 * Math.tanh(interpolate(slope, x, y));
    const land = between([0, 0, 0], between(SAND, turf, clamp(height / 0.45)), level);
    if (height > 0.02) return land;
    const water = between(SHALLOWS, DEEPS, clamp(Math.sqrt(Math.abs(height) / 2)));
    return between(land, water, clamp((0.02 - height) / 0.08));
  };
}

export class Terrain {
  #picture = document.createElement("canvas");
  /** @type {Point[]} Anticlockwise from the south-west. */
  outline;

  /** @param {Ground} ground */
  constructor(ground) {
    const { west, south, columns, rows, step } = ground;
    const [east, north] = [west + (columns - 1) * step, south + (rows - 1) * step];
    this.outline = [
      [west, south, 0],
      [east, south, 0],
      [east, north, 0],
      [west, north, 0],
    ];

    const detail = Math.ceil(PICTURE_PIXELS / Math.max(columns, rows));
    const image = new ImageData((columns - 1) * detail, (rows - 1) * detail);
    const colourAt = colouring(ground);
    for (let y = 0, at = 0; y < image.height; ++y) {
      for (let x = 0; x < image.width; ++x, at += 4) {
        [image.data[at], image.data[at + 1], image.data[at + 2]] = colourAt(x / detail, y / detail);
        image.data[at + 3] = 255;
      }
    }
    this.#picture.width = image.width;
    this.#picture.height = image.height;
    this.#picture.getContext("2d")?.putImageData(image, 0, 0);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Light} light
   */
  paint(context, camera, light) {
    this.#paintEdges(context, camera, light);
    const [[west, south], , [east, north]] = this.outline;
    context.save();
    camera.layOnGround(context);
    context.drawImage(this.#picture, west, south, east - west, north - south);
    context.globalCompositeOperation = "multiply";
    context.fillStyle = `rgb(${light.tint.map((share) => 255 * share).join(" ")})`;
    context.fillRect(west, south, east - west, north - south);
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Camera} camera
   * @param {Light} light
   */
  #paintEdges(context, camera, light) {
    /** @type {Point[]} */
    const normals = [
      [0, -1, 0],
      [1, 0, 0],
      [0, 1, 0],
      [-1, 0, 0],
    ];
    normals.forEach((normal, i) => {
      const [a, b] = [this.outline[i], this.outline[(i + 1) % 4]];
      context.beginPath();
      trace(context, camera, [a, b, [b[0], b[1], -SLAB_METRES], [a[0], a[1], -SLAB_METRES]]);
      context.fillStyle = light.shade(SOIL, normal);
      context.fill();
    });
  }
}
