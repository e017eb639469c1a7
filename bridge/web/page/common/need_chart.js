// A reserve over time, against its comfort zone.

import { h, svg } from "./dom.js";
import { percent } from "./format.js";

/**
 * Each list has fractions of the capacity, evenly spread from the chart's left
 * edge to its right.
 * @typedef {object} NeedCurve
 * @property {string} need
 * @property {number[]} fractions
 * @property {number[]} lows
 * @property {number[]} highs
 */

/** @param {number[]} fractions */
function points(fractions) {
  const line = fractions.length === 1 ? [fractions[0], fractions[0]] : fractions;
  return line.map((fraction, index) => {
    const across = (1000 * index) / (line.length - 1);
    return `${across.toFixed(1)},${(100 * (1 - fraction)).toFixed(1)}`;
  });
}

/**
 * @param {Omit<NeedCurve, "need"> & {title: string}} curve
 * @param {Node | false} remark Stands beside the title.
 * @param {string} [footnote]
 */
export function needChart({ title, fractions, lows, highs }, remark, footnote) {
  const zone = [...points(lows), ...points(highs).reverse()];
  const summary = `lowest ${percent(Math.min(...fractions))}, last ${percent(fractions.at(-1) ?? 0)}`;
  return h(
    "figure",
    { class: "need" },
    h("figcaption", {}, h("b", {}, title), remark),
    svg(
      "svg",
      {
        viewBox: "0 -4 1000 108",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `${title}: ${summary}`,
      },
      svg("polygon", { class: "zone", points: zone.join(" ") }),
      svg("polyline", { class: "level", points: points(fractions).join(" ") }),
    ),
    footnote && h("small", {}, footnote),
  );
}
