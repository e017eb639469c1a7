// Paints the terrain as a flat slab, with its hills shaded and its waters blue.

import { trace } from "./camera.js";
import { channels } from "./light.js";
import { between, dot } from "./solids.js";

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
 * A picture with `detail` pixels from one sample of the ground to the next.
 * @param {Ground} ground
 * @param {number} detail
 * @param {(x: number, y: number) => number[] | undefined} colourAt Red, green, blue and opacity,
 *   so many samples east and north of the corner.
 */
function picture({ columns, rows }, detail, colourAt) {
  const image = new ImageData((columns - 1) * detail, (rows - 1) * detail);
  for (let y = 0, at = 0; y < image.height; ++y) {
    for (let x = 0; x < image.width; ++x, at += 4) {
      const colour = colourAt((x + 0.5) / detail, (y + 0.5) / detail);
      if (colour) image.data.set(colour, at);
    }
  }
  const canvas = new OffscreenCanvas(image.width, image.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The land, and over it the water, whose shores need the finer picture.
 * @param {Ground} ground
 */
function pictures(ground) {
  const { columns, rows, step, heightsCm } = ground;
  /** @type {(index: number, count: number) => number} */
  const within = (index, count) => Math.max(0, Math.min(count - 1, index));
  /** @type {(column: number, row: number) => number} */
  const sample = (column, row) =>
    heightsCm[within(row, rows) * columns + within(column, columns)] / 100;
  /** @type {(column: number, row: number) => number} Lit from the south-east. */
  const slope = (column, row) => (sample(column - 1, row + 1) - sample(column + 1, row - 1)) / step;
  const turf = channels(ground.colour);
  const detail = Math.ceil(PICTURE_PIXELS / Math.max(columns, rows));

  const land = picture(ground, Math.ceil(detail / 4), (x, y) => {
    const mottle =
      0.07 * interpolate(noise, x / 7, y / 7) + 0.05 * interpolate(noise, x * 0.9, y * 0.9);
    const level = 1 + mottle + 0.2 * Math.tanh(interpolate(slope, x, y));
    const colour = between(SAND, turf, clamp(interpolate(sample, x, y) / 0.45));
    return [...colour.map((channel) => channel * level), 255];
  });
  const water = picture(ground, detail, (x, y) => {
    const depth = 0.02 - interpolate(sample, x, y);
    if (depth < 0) return undefined;
    return [...between(SHALLOWS, DEEPS, clamp(Math.sqrt(depth / 2))), 255 * clamp(depth / 0.08)];
  });
  return [land, water];
}

export class Terrain {
  #pictures;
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
    this.#pictures = pictures(ground);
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
    for (const layer of this.#pictures)
      context.drawImage(layer, west, south, east - west, north - south);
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
      if (dot(normal, camera.towards) < 0) return;
      const [a, b] = [this.outline[i], this.outline[(i + 1) % 4]];
      context.beginPath();
      trace(context, camera, [a, b, [b[0], b[1], -SLAB_METRES], [a[0], a[1], -SLAB_METRES]]);
      context.fillStyle = light.shade(SOIL, normal);
      context.fill();
    });
  }
}
