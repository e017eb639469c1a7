// Turns the mouse, fingers and keys into moves of a map's camera.

/** @import { Camera } from "./camera.js" */

/** @typedef {[number, number]} Pixel */
/** @typedef {{move(to: Pixel): void, end(dropped: boolean): void}} Drag */

/**
 * @typedef {object} Listener
 * @property {() => void} moved The camera has.
 * @property {(at: Pixel) => void} tapped
 * @property {(at: Pixel) => Drag | undefined} grabbed Nothing, to pan instead.
 */

const TAP_PIXELS = 5;
const KEY_PIXELS = 60;

/** @type {Record<string, Pixel | undefined>} Right and down. */
export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** @type {Record<string, number | undefined>} */
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** @type {(a: Pixel, b: Pixel) => number} */
const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {Listener} listener
 */
export function followPointers(surface, camera, listener) {
  /** @type {Map<number, Pixel>} */
  const down = new Map();
  /** @type {Pixel | undefined} Set while the gesture may still be a tap. */
  let tap;
  /** @type {Drag | undefined} */
  let drag;

  surface.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    /** @type {Pixel} */
    const at = [event.offsetX, event.offsetY];
    surface.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    drag?.end(false);
    tap = down.size === 1 ? at : undefined;
    drag = tap && listener.grabbed(at);
  });

  surface.addEventListener("pointermove", (event) => {
    const from = down.get(event.pointerId);
    /** @type {Pixel} */
    const to = [event.offsetX, event.offsetY];
    if (!from || (tap && apart(tap, to) < TAP_PIXELS)) return;
    tap = undefined;
    const other = [...down.values()].find((at) => at !== from);
    down.set(event.pointerId, to);
    if (drag) return drag.move(to);
    if (other) camera.zoom(apart(to, other) / Math.max(1, apart(from, other)), ...other);
    else camera.pan(to[0] - from[0], to[1] - from[1]);
    listener.moved();
  });

  const release = (/** @type {PointerEvent} */ event) => {
    if (!down.delete(event.pointerId)) return;
    const meant = event.type === "pointerup";
    drag?.end(meant && !tap);
    if (tap && meant) listener.tapped(tap);
    tap = drag = undefined;
  };
  surface.addEventListener("pointerup", release);
  surface.addEventListener("pointercancel", release);
  surface.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape" || !drag) return;
    drag.end(false);
    down.clear();
    tap = drag = undefined;
  });
}

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {() => void} moved
 */
export function followWheel(surface, camera, moved) {
  const zoom = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    camera.zoom(Math.exp(-pixels / 500), event.offsetX, event.offsetY);
    moved();
  };
  surface.addEventListener("wheel", zoom, { passive: false });
}

/**
 * @param {HTMLElement} surface
 * @param {Camera} camera
 * @param {() => void} moved
 */
export function followKeys(surface, camera, moved) {
  surface.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = event.shiftKey ? undefined : ARROWS[event.key];
    const factor = ZOOMS[event.key];
    if (arrow) camera.pan(-arrow[0] * KEY_PIXELS, -arrow[1] * KEY_PIXELS);
    else if (factor) camera.zoom(factor);
    else return;
    event.preventDefault();
    moved();
  });
}
