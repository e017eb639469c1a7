// A map that can be zoomed, panned and turned. It has two layers, and paints
// each only when something on it has changed.
//
//   const view = new MapView({ paint(context) { ... } });
//   document.body.append(view.element);
//   view.setMap(map);

import { h, repeater } from "../common/dom.js";
import { Camera } from "./camera.js";
import { followKeys, followPointers } from "./gestures.js";
import { Light } from "./light.js";
import { Scenery } from "./scenery.js";

/** @import { Drag, Pixel } from "./gestures.js" */
/** @import { MapData, Point } from "./types.js" */

/**
 * What lies on top of the scenery.
 * @typedef {object} Foreground
 * @property {(context: CanvasRenderingContext2D) => void} paint
 * @property {(at: Pixel) => void} [tapped]
 * @property {(at: Pixel) => Drag | undefined} [grabbed]
 */

/** Scenery that takes longer to paint is slid and stretched during a gesture. */
const QUICK_MS = 25;
const SETTLE_MS = 150;
/** Of the browser's time, what scenery may take while the camera stands still. */
const IDLE_SHARE = 0.1;

export class MapView {
  camera = new Camera();
  light = new Light(11);
  /** @type {Scenery | undefined} */
  scenery;
  /** @type {((context: CanvasRenderingContext2D) => void) | undefined} Is painted with the scenery. */
  overlay;
  /** Takes the pointer and the keys. */
  surface = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "Map. Arrow keys pan; plus and minus zoom.",
  });
  #backdrop = h("canvas", { "aria-hidden": "true" });
  #foreground;
  /** Until the reader moves the camera, it keeps the whole town in view. */
  #showsAll = true;
  #stale = true;
  #requested = false;
  #settling = 0;
  /** @type {{corner: Point, scale: number, ms: number, at: number}} */
  #painted = { corner: [0, 0, 0], scale: 1, ms: 0, at: 0 };

  /** @param {Foreground} foreground */
  constructor(foreground) {
    this.#foreground = foreground;
    /** @type {(sign: string, name: string, act: () => void) => HTMLElement} */
    const tool = (sign, name, act) => repeater(sign, act, { "aria-label": name, title: name });
    this.element = h(
      "div",
      { class: "map" },
      this.#backdrop,
      this.surface,
      h(
        "div",
        { class: "map-tools" },
        tool("+", "Zoom in", () => this.#zoom(1.5)),
        tool("−", "Zoom out", () => this.#zoom(1 / 1.5)),
        tool("↻", "Turn the map", () => this.#turn()),
        tool("⌂", "Show everything", () => this.showAll()),
      ),
    );
    followKeys(this.surface, this.camera, () => this.moved());
    followPointers(this.surface, this.camera, {
      moved: () => this.moved(),
      tapped: (at) => foreground.tapped?.(at),
      grabbed: (at) => foreground.grabbed?.(at),
    });
    new ResizeObserver(() => this.#resize()).observe(this.element);
  }

  /** @param {MapData} map */
  setMap(map) {
    this.scenery = new Scenery(map, this.camera);
    this.#reframe();
  }

  /** @param {number} hour The light changes every quarter of one. */
  setHour(hour) {
    const rounded = (Math.round(hour * 4) / 4) % 24;
    if (rounded === this.light.hour) return;
    this.light = new Light(rounded);
    this.element.style.setProperty("--darkness", `${100 * this.light.darkness}%`);
    this.repaintSoon();
  }

  showAll() {
    this.#showsAll = true;
    this.#reframe();
  }

  /**
   * Jumps there, which is too far to slide the scenery that is painted.
   * @param {Point} point
   */
  centreOn([x, y]) {
    Object.assign(this.camera, { x, y });
    this.#showsAll = false;
    this.repaintAll();
  }

  /** Call it after moving the camera. */
  moved() {
    this.#showsAll = false;
    if (this.#painted.ms < QUICK_MS) return this.repaintAll();
    const [left, top] = this.camera.project(this.#painted.corner);
    const stretch = this.camera.scale / this.#painted.scale;
    this.#backdrop.style.transform = `translate(${left}px, ${top}px) scale(${stretch})`;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.repaintAll(), SETTLE_MS);
    this.repaint();
  }

  /** Paints the foreground at the browser's next frame. */
  repaint() {
    if (this.#requested) return;
    this.#requested = true;
    requestAnimationFrame(() => this.#paint());
  }

  repaintAll() {
    this.#stale = true;
    this.repaint();
  }

  /** For a change that can wait, so that slow scenery is painted seldom. */
  repaintSoon() {
    const { ms, at } = this.#painted;
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.repaintAll(), at + ms / IDLE_SHARE - performance.now());
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.camera.zoom(factor);
    this.moved();
  }

  #turn() {
    this.camera.turnQuarter();
    this.scenery?.reorder();
    this.#reframe();
  }

  #resize() {
    this.camera.width = this.element.clientWidth;
    this.camera.height = this.element.clientHeight;
    this.#reframe();
  }

  #reframe() {
    if (this.#showsAll && this.scenery && this.camera.width > 0) {
      this.camera.frame(this.scenery.extent());
    }
    this.repaintAll();
  }

  #paint() {
    this.#requested = false;
    const { camera, scenery } = this;
    if (!scenery || camera.width * camera.height === 0) return;
    if (this.#stale) {
      const start = performance.now();
      const context = this.#blank(this.#backdrop);
      scenery.paint(context, this.light);
      this.overlay?.(context);
      const ms = performance.now() - start;
      this.#painted = { corner: camera.groundAt(0, 0), scale: camera.scale, ms, at: start };
      this.#backdrop.style.transform = "";
      this.#stale = false;
    }
    this.#foreground.paint(this.#blank(this.surface));
  }

  /** @param {HTMLCanvasElement} canvas */
  #blank(canvas) {
    const width = Math.round(this.camera.width * devicePixelRatio);
    const height = Math.round(this.camera.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, this.camera.width, this.camera.height);
    return context;
  }
}
