// The town, coloured where people were.

import { field, h, note } from "../common/dom.js";
import { Labels } from "../map/labels.js";
import { MapView } from "../map/map_view.js";
import { between } from "../map/solids.js";

/** @import { Point } from "../map/types.js" */
/** @import { Heat, Report } from "./types.js" */

/** @type {Point[]} From seldom to often. */
const RAMP = [
  [255, 236, 120],
  [250, 150, 40],
  [205, 35, 60],
  [80, 10, 100],
];

/** @param {number} heat From 0 to 1. */
function colourOf(heat) {
  const position = Math.min(heat, 0.999) * (RAMP.length - 1);
  const step = Math.floor(position);
  const channels = between(RAMP[step], RAMP[step + 1], position - step);
  return `rgb(${channels.join(" ")} / ${0.2 + 0.75 * Math.sqrt(heat)})`;
}

/**
 * A picture with a pixel for each square metre of the region.
 * @param {Heat} heat
 * @param {number[]} counts
 * @param {Report["map"]["ground"]} ground
 */
function picture({ xs, ys }, counts, { west, south, columns, rows, step }) {
  const canvas = h("canvas", { width: columns * step, height: rows * step });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const most = counts.reduce((a, b) => Math.max(a, b), 2);
  counts.forEach((count, i) => {
    if (count === 0) return;
    context.fillStyle = colourOf((Math.log(count) / Math.log(most)) ** 2.5);
    context.fillRect(xs[i] - west, ys[i] - south, 1, 1);
  });
  return canvas;
}

/** @param {Report} report */
export function heatMap({ map, heat }) {
  const pictures = [heat.walking, heat.standing].map((counts) => picture(heat, counts, map.ground));
  const choice = h(
    "select",
    { change: () => view.repaint() },
    h("option", {}, "Where people walk"),
    h("option", {}, "Where people stay"),
  );
  const view = new MapView({
    paint(context) {
      context.save();
      view.camera.layOnGround(context);
      context.drawImage(pictures[choice.selectedIndex], map.ground.west, map.ground.south);
      context.restore();
      const labels = new Labels(context, view.camera);
      labels.namePlaces(map.places);
      if (view.scenery) labels.nameFixtures(view.scenery);
    },
  });
  view.setMap(map);
  view.scenery?.lift("all");

  const scale = h("span", { class: "ramp" });
  scale.style.background = `linear-gradient(90deg, ${[0, 1 / 3, 2 / 3, 1].map(colourOf).join(", ")})`;
  return [
    note("How often someone was seen on each square metre, on a logarithmic scale."),
    h(
      "div",
      { class: "row spread" },
      field("Show", choice),
      h("p", { class: "row note" }, "seldom", scale, "often"),
    ),
    view.element,
  ];
}
