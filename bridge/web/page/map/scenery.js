// The part of the picture that stands still: ground, buildings and shadows.

import { trace } from "./camera.js";
import { Depth, entry } from "./depth.js";
import { Terrain } from "./ground.js";
import { corners, dot, solidsOf } from "./solids.js";

/** @import { Camera } from "./camera.js" */
/** @import { Light } from "./light.js" */
/** @import { Solid } from "./solids.js" */
/** @import { Box, MapData, Point } from "./types.js" */

const HEADROOM_METRES = 1.9;

/** @type {(solid: Solid) => boolean} Such as a street, on which shadows fall. */
const isPaving = ({ box }) => box.z + box.height < 0.12;

/** @type {(solid: Solid) => boolean} Such as a roof, which may be seen through. */
const isLid = ({ box, form }) =>
  box.z > HEADROOM_METRES && form !== "sphere" && Math.min(box.length, box.width) > 1;

/** @type {(box: Box) => Point} */
export const baseOf = (box) => [box.x, box.y, box.z];

export class Scenery {
  /** @type {Set<Solid>} */
  #lifted = new Set();
  #camera;
  #terrain;
  #solids;
  #lids;
  #depth;

  /**
   * @param {MapData} map
   * @param {Camera} camera
   */
  constructor(map, camera) {
    this.map = map;
    this.#camera = camera;
    this.#terrain = new Terrain(map.ground);
    this.#solids = map.fixtures.flatMap(solidsOf);
    this.#lids = this.#solids.filter(isLid);
    this.#depth = new Depth(this.#solids, camera);
  }

  /** Call it when the camera has turned. */
  reorder() {
    this.#depth = new Depth(this.#solids, this.#camera);
  }

  /** What a view of the whole town has to show. A real region may hold much else. */
  extent() {
    const { fixtures, places } = this.map;
    const known = [...fixtures.filter(({ id }) => id), ...places];
    const points = (known.length > 0 ? known : fixtures).flatMap(({ box }) => corners(box));
    return points.length > 0 ? points : this.#terrain.outline;
  }

  /**
   * Makes the roofs over some people see-through, or all roofs. Returns whether
   * that changes the picture.
   * @param {Point[] | "all"} feet
   */
  lift(feet) {
    const lifted = this.#lids.filter(
      ({ box }) =>
        feet === "all" ||
        feet.some(
          (point) =>
            Math.abs(point[0] - box.x) < box.length + box.width &&
            entry(box, point, [1e-6, 1e-6, 1]) > HEADROOM_METRES,
        ),
    );
    const same =
      lifted.length === this.#lifted.size && lifted.every((lid) => this.#lifted.has(lid));
    this.#lifted = new Set(lifted);
    return !same;
  }

  /**
   * The opaque solids between a point and the camera, the nearest first.
   * @param {Point} point
   */
  inFrontOf(point) {
    return this.#depth.inFrontOf(point).filter((solid) => !this.#lifted.has(solid));
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Light} light
   */
  paint(context, light) {
    const visible = this.#depth.backToFront.filter(({ box }) =>
      this.#camera.sees(baseOf(box), box.length + box.width + 2 * box.height + box.z),
    );
    const standing = visible.filter((solid) => !isPaving(solid));
    context.lineJoin = "round";
    this.#terrain.paint(context, this.#camera, light);
    for (const solid of visible.filter(isPaving)) this.#paintSolid(context, light, solid);
    this.#paintShadows(context, light, standing);
    for (const solid of standing) this.#paintSolid(context, light, solid);
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Light} light
   * @param {Solid[]} solids
   */
  #paintShadows(context, light, solids) {
    // Shadows are painted solid and then faded, so that two are no darker than one.
    const layer = new OffscreenCanvas(this.#camera.width, this.#camera.height);
    const shadows = /** @type {OffscreenCanvasRenderingContext2D} */ (layer.getContext("2d"));
    shadows.fillStyle = "#1e2440";
    for (const { faces } of solids.filter((solid) => !this.#lifted.has(solid))) {
      shadows.beginPath();
      for (const { points, normal } of faces) {
        if (dot(normal, light.sun) <= 0) continue;
        trace(
          shadows,
          this.#camera,
          points.map((point) => light.cast(point)),
        );
      }
      shadows.fill();
    }
    context.save();
    context.globalCompositeOperation = "source-atop";
    context.globalAlpha = light.shadow;
    context.drawImage(layer, 0, 0);
    context.restore();
  }

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Light} light
   * @param {Solid} solid
   */
  #paintSolid(context, light, solid) {
    const camera = this.#camera;
    const { towards } = camera;
    const edged = !isPaving(solid) && camera.scale > 5 && ["box", "roof"].includes(solid.form);
    context.globalAlpha = this.#lifted.has(solid) ? 0.13 : 1;
    context.lineWidth = 0.7;
    for (const { points, normal, seams } of solid.faces) {
      if (dot(normal, towards) <= 0 || (isPaving(solid) && normal[2] < 0.5)) continue;
      context.beginPath();
      trace(context, camera, points);
      context.closePath();
      context.fillStyle = light.shade(solid.colour, normal);
      context.fill();
      // Even a line of the face's own colour closes the crack to the next.
      context.strokeStyle = light.shade(solid.colour, normal, edged ? 0.84 : 1);
      if (edged) seams.forEach((seam) => trace(context, camera, seam));
      context.stroke();
    }
    context.globalAlpha = 1;
  }
}
