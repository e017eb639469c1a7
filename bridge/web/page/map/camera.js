// Looks down on the region at a slant, without perspective.

/** @import { Point } from "./types.js" */

/** From the south-south-east, since a kind is drawn as though it faced east. */
const YAW = -0.36;
const ELEVATION = 0.82;
const DEPTH = Math.sin(ELEVATION);
/** How much of a metre of height shows. */
export const RISE = Math.cos(ELEVATION);

const CLOSEST = 120;
const FURTHEST = 0.3;

export class Camera {
  /** The point of the ground that is in the middle of the screen. */
  x = 128;
  y = 128;
  /** Pixels to a metre. */
  scale = 8;
  width = 0;
  height = 0;
  #cos = Math.cos(YAW);
  #sin = Math.sin(YAW);

  turnQuarter() {
    [this.#cos, this.#sin] = [-this.#sin, this.#cos];
  }

  /** @returns {Point} The direction in which the camera lies. */
  get towards() {
    return [-this.#sin * RISE, -this.#cos * RISE, DEPTH];
  }

  /**
   * Where a point shows, in metres right and down, whatever the zoom and pan.
   * @param {Point} point
   * @returns {[number, number]}
   */
  flatten([x, y, z]) {
    const away = x * this.#sin + y * this.#cos;
    return [x * this.#cos - y * this.#sin, -away * DEPTH - z * RISE];
  }

  /**
   * @param {Point} point
   * @returns {[number, number]} In pixels.
   */
  project([x, y, z]) {
    const [right, down] = this.flatten([x - this.x, y - this.y, z]);
    return [this.width / 2 + right * this.scale, this.height / 2 + down * this.scale];
  }

  /**
   * @param {number} left
   * @param {number} top
   * @returns {Point} The ground at a pixel.
   */
  groundAt(left, top) {
    const right = (left - this.width / 2) / this.scale;
    const away = (this.height / 2 - top) / this.scale / DEPTH;
    return [
      this.x + right * this.#cos + away * this.#sin,
      this.y - right * this.#sin + away * this.#cos,
      0,
    ];
  }

  /**
   * Whether a point is on the screen, or within `metres` of it.
   * @param {Point} point
   */
  sees(point, metres = 3) {
    const [left, top] = this.project(point);
    const margin = metres * this.scale;
    return (
      Math.abs(left - this.width / 2) < this.width / 2 + margin &&
      Math.abs(top - this.height / 2) < this.height / 2 + margin
    );
  }

  /**
   * Makes `context` take the region's x and y, on the ground.
   * @param {CanvasRenderingContext2D} context
   */
  layOnGround(context) {
    const [left, top] = this.project([0, 0, 0]);
    const [cos, sin] = [this.#cos * this.scale, this.#sin * this.scale];
    context.transform(cos, -sin * DEPTH, -sin, -cos * DEPTH, left, top);
  }

  /**
   * Slides the picture by so many pixels.
   * @param {number} right
   * @param {number} down
   */
  pan(right, down) {
    [this.x, this.y] = this.groundAt(this.width / 2 - right, this.height / 2 - down);
  }

  /**
   * Keeps what is at the pixel where it is.
   * @param {number} factor
   */
  zoom(factor, left = this.width / 2, top = this.height / 2) {
    const fixed = this.groundAt(left, top);
    this.scale = Math.min(CLOSEST, Math.max(FURTHEST, this.scale * factor));
    const [newLeft, newTop] = this.project(fixed);
    this.pan(left - newLeft, top - newTop);
  }

  /** @param {Point[]} points At least one, all of which are to show. */
  frame(points) {
    const { left, top, right, bottom } = bounds(points.map((p) => this.project(p)));
    [this.x, this.y] = this.groundAt((left + right) / 2, (top + bottom) / 2);
    const margin = 9 * this.scale;
    this.zoom(
      Math.min(this.width / (right - left + margin), this.height / (bottom - top + margin)),
    );
  }
}

/** @param {number[][]} points */
export function bounds(points) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    box.left = Math.min(box.left, x);
    box.right = Math.max(box.right, x);
    box.top = Math.min(box.top, y);
    box.bottom = Math.max(box.bottom, y);
  }
  return box;
}

/**
 * Adds a line through `points` to a path.
 * @param {CanvasPath} path
 * @param {Camera} camera
 * @param {Point[]} points
 */
export function trace(path, camera, points) {
  points.forEach((point, index) => {
    const [left, top] = camera.project(point);
    if (index === 0) path.moveTo(left, top);
    else path.lineTo(left, top);
  });
}
