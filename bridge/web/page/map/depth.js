// Knows what is in front of what, from one direction. Each solid counts as its
// upright box.

import { bounds } from "./camera.js";
import { corners, dot } from "./solids.js";

/** @import { Camera } from "./camera.js" */
/** @import { Solid } from "./solids.js" */
/** @import { Box, Point } from "./types.js" */

const CELL_METRES = 4;

/** @type {(box: Box) => Point[]} */
function axesOf({ heading }) {
  const [cos, sin] = [Math.cos(heading), Math.sin(heading)];
  return [
    [0, 0, 1],
    [cos, sin, 0],
    [-sin, cos, 0],
  ];
}

/** @type {(a: Point, b: Point) => Point} */
const cross = (a, b) => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];

/** @type {(box: Box) => Point} */
const middleOf = (box) => [box.x, box.y, box.z + box.height / 2];

/**
 * Where a box starts and ends along an axis.
 * @param {Box} box
 * @param {Point} axis
 */
function span(box, axis) {
  const [cos, sin] = [Math.cos(box.heading), Math.sin(box.heading)];
  const forward = Math.abs(cos * axis[0] + sin * axis[1]);
  const left = Math.abs(cos * axis[1] - sin * axis[0]);
  const up = Math.abs(axis[2]);
  const half = (up * box.height + forward * box.length + left * box.width) / 2;
  const middle = dot(middleOf(box), axis);
  return [middle - half, middle + half];
}

/**
 * The room between two boxes along an axis, and how far `a` is ahead.
 * @param {Box} a
 * @param {Box} b
 * @param {Point} axis
 */
function parting(a, b, axis) {
  const [[aLow, aHigh], [bLow, bHigh]] = [span(a, axis), span(b, axis)];
  return { gap: Math.max(aLow - bHigh, bLow - aHigh), lead: aLow + aHigh - bLow - bHigh };
}

/**
 * 1 if `a` hides part of `b`, -1 for the reverse, 0 if they are apart on the
 * screen. Boxes that overlap are judged where they overlap least.
 * @param {Box} a
 * @param {Box} b
 * @param {Point} towards
 */
function compare(a, b, towards) {
  const axes = [...axesOf(a), ...axesOf(b).slice(1)];
  if (axes.some((axis) => parting(a, b, cross(axis, towards)).gap >= 0)) return 0;
  const widest = axes
    .map((axis) => ({ axis, ...parting(a, b, axis) }))
    .reduce((best, next) => (next.gap > best.gap ? next : best));
  return Math.sign(widest.lead * dot(widest.axis, towards));
}

/**
 * How far along a ray it enters a box: negative if it starts inside, and NaN
 * if it misses.
 * @param {Box} box
 * @param {Point} start
 * @param {Point} direction
 */
export function entry(box, start, direction) {
  let [enter, leave] = [-Infinity, Infinity];
  for (const axis of axesOf(box)) {
    const ends = span(box, axis).map((end) => (end - dot(start, axis)) / dot(direction, axis));
    enter = Math.max(enter, Math.min(...ends));
    leave = Math.min(leave, Math.max(...ends));
  }
  return enter <= leave && leave > 0 ? enter : NaN;
}

export class Depth {
  /** @type {Solid[]} Each before whatever hides it. */
  backToFront = [];
  /** @type {Map<string, Solid[]>} By where on the screen they show. */
  #cells = new Map();
  #camera;

  /**
   * @param {Solid[]} solids
   * @param {Camera} camera It may zoom and pan afterwards, but not turn.
   */
  constructor(solids, camera) {
    this.#camera = camera;
    const { towards } = camera;
    /** @type {Map<Solid, Solid[]>} */
    const behind = new Map(solids.map((solid) => [solid, []]));
    for (const solid of solids) {
      for (const other of this.#file(solid)) {
        const verdict = compare(solid.box, other.box, towards);
        if (verdict > 0) behind.get(solid)?.push(other);
        if (verdict < 0) behind.get(other)?.push(solid);
      }
      if (solid.form === "triangles") sortFaces(solid, towards);
    }

    const place = (/** @type {Solid} */ solid) => {
      const hidden = behind.get(solid);
      if (!behind.delete(solid)) return;
      hidden?.forEach(place);
      this.backToFront.push(solid);
    };
    // Starting at the back keeps the recursion shallow.
    const nearness = (/** @type {Solid} */ s) => dot(middleOf(s.box), towards);
    [...solids].sort((a, b) => nearness(a) - nearness(b)).forEach(place);
  }

  /**
   * The solids between a point and the camera, nearest to the camera first.
   * @param {Point} point
   */
  inFrontOf(point) {
    const [column, row] = this.#camera
      .flatten(point)
      .map((metres) => Math.floor(metres / CELL_METRES));
    return (this.#cells.get(`${column},${row}`) ?? [])
      .map((solid) => ({ solid, far: entry(solid.box, point, this.#camera.towards) }))
      .filter(({ far }) => far > 0)
      .sort((a, b) => b.far - a.far)
      .map(({ solid }) => solid);
  }

  /**
   * Adds a solid to its cells, and returns those that it meets there.
   * @param {Solid} solid
   */
  #file(solid) {
    const area = bounds(corners(solid.box).map((p) => this.#camera.flatten(p)));
    const first = (/** @type {number} */ metres) => Math.floor(metres / CELL_METRES);
    /** @type {Set<Solid>} */
    const met = new Set();
    for (let column = first(area.left); column <= first(area.right); ++column) {
      for (let row = first(area.top); row <= first(area.bottom); ++row) {
        const cell = this.#cells.get(`${column},${row}`) ?? [];
        cell.forEach((other) => met.add(other));
        cell.push(solid);
        this.#cells.set(`${column},${row}`, cell);
      }
    }
    return met;
  }
}

/**
 * A real region's shape may be hollow, and hide parts of itself.
 * @param {Solid} solid
 * @param {Point} towards
 */
function sortFaces(solid, towards) {
  const nearness = (/** @type {Point[]} */ points) =>
    points.reduce((sum, point) => sum + dot(point, towards), 0);
  solid.faces.sort((a, b) => nearness(a.points) - nearness(b.points));
}
