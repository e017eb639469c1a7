// Where the agents' time went: as timelines, as budgets, and in their needs.

import { field, h, note, show, svg, swatch } from "../common/dom.js";
import { clockTime, percent, words } from "../common/format.js";
import { needChart } from "../common/need_chart.js";
import { daysAt, moment } from "./calendar.js";
import { motiveColours } from "./colours.js";
import { named } from "./names.js";

/** @import { Life, Report } from "./types.js" */

/**
 * Those that took the most time first.
 * @param {Report} report
 */
function motivesOf({ lives }) {
  /** @type {Map<string, number>} */
  const totals = new Map();
  for (const [motive, seconds] of lives.flatMap((life) => Object.entries(life.seconds))) {
    totals.set(motive, (totals.get(motive) ?? 0) + seconds);
  }
  return [...totals].sort((a, b) => b[1] - a[1]).map(([motive]) => motive);
}

/**
 * Strips, with an axis and a legend that stay in view for as long as they do.
 * @param {Report} report
 * @param {Node} strips
 * @param {string[]} ticks
 */
function chartOf(report, strips, ticks) {
  const colourOf = motiveColours(report);
  const entries = motivesOf(report).map((m) => h("li", {}, swatch(colourOf(m)), words(m)));
  const axis = h("div", { class: "axis" }, ...ticks.map((tick) => h("span", {}, tick)));
  const key = h("div", { class: "key" }, axis, h("ul", { class: "legend" }, ...entries));
  return h("div", {}, strips, key);
}

/**
 * A strip on which x runs from 0 to 1.
 * @param {Node | string} label
 * @param {Element[]} blocks
 */
function strip(label, blocks) {
  const drawing = svg("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" });
  blocks.forEach((block) => drawing.append(block));
  return h("div", { class: "strip" }, h("span", {}, label), drawing);
}

/** @type {(from: number, to: number, fill: string, title: string) => Element} */
const block = (from, to, fill, title) =>
  svg("rect", { x: from, width: to - from, height: 1, fill }, svg("title", {}, title));

/** @type {(life: Life) => Node} */
const nameOf = (life) => h("span", {}, life.label, " ", h("i", {}, words(life.role)));

/**
 * @param {Report} report
 * @param {Life} life
 * @param {number} day From 0.
 */
function goalsOn(report, { timeline }, day) {
  const colourOf = motiveColours(report);
  const blocks = [];
  for (const [i, start] of timeline.starts.entries()) {
    const [from, to] = [start, timeline.ends[i]].map((time) => daysAt(report, time) - day);
    if (to <= 0 || from >= 1) continue;
    const [goal, motive, outcome] = [timeline.goals, timeline.motives, timeline.outcomes].map(
      (column) => report.words[column[i]],
    );
    const title = `${moment(report, start)}: ${named(report, goal)} (${words(motive)}); ${words(outcome || "unfinished")}`;
    blocks.push(block(Math.max(0, from), Math.min(1, to), colourOf(motive), title));
    if (outcome === "goal_failed" && to <= 1) {
      blocks.push(svg("path", { class: "failed", d: `M${to} 0V1` }, svg("title", {}, title)));
    }
  }
  return blocks;
}

/** @param {Report} report */
export function timelines(report) {
  const dayCount = Math.ceil(daysAt(report, report.timelineSeconds) - 1e-9);
  const days = Array.from({ length: dayCount }, (_, day) => day);
  const strips = h("div");
  const choice = h(
    "select",
    { change: () => redraw() },
    h("optgroup", { label: "Everyone" }, ...days.map((day) => h("option", {}, `Day ${day + 1}`))),
    h(
      "optgroup",
      { label: "Every day" },
      ...report.lives.map((life) => h("option", {}, life.label)),
    ),
  );
  const redraw = () => {
    const index = choice.selectedIndex;
    const life = report.lives[index - dayCount];
    show(
      strips,
      ...(life
        ? days.map((day) => strip(`Day ${day + 1}`, goalsOn(report, life, day)))
        : report.lives.map((each) => strip(nameOf(each), goalsOn(report, each, index)))),
    );
  };
  // The first day is seldom a whole one.
  choice.selectedIndex = dayCount > 2 ? 1 : 0;
  redraw();
  return [
    note(
      "Each block is a goal, in the colour of its motive; tap or point at one to read it. A black line is a goal that failed.",
    ),
    report.timelineSeconds < report.seconds &&
      note(`The timelines stop at ${moment(report, report.timelineSeconds)}.`),
    field("Show", choice),
    chartOf(report, strips, [...[0, 6, 12, 18].map(clockTime), "24:00"]),
  ];
}

/** @param {Report} report */
export function budgets(report) {
  const motives = motivesOf(report);
  const colourOf = motiveColours(report);
  const stripOf = (/** @type {Life} */ life) => {
    let end = 0;
    const blocks = motives
      .filter((motive) => motive in life.seconds)
      .map((motive) => {
        const share = life.seconds[motive] / report.seconds;
        end += share;
        return block(
          end - share,
          end,
          colourOf(motive),
          `${words(motive)}: ${(24 * share).toFixed(1)} h a day`,
        );
      });
    return strip(nameOf(life), blocks);
  };
  return [
    note("The share of the whole run that went to each motive."),
    chartOf(
      report,
      h("div", {}, ...report.lives.map(stripOf)),
      [0, 0.25, 0.5, 0.75, 1].map(percent),
    ),
  ];
}

/** @param {Report} report */
export function needCurves(report) {
  const charts = h("div", { class: "needs" });
  const needs = report.lives.at(0)?.curves.map(({ need }) => need) ?? [];
  const choice = h(
    "select",
    { change: () => redraw() },
    h(
      "optgroup",
      { label: "Every need" },
      ...report.lives.map((life) => h("option", {}, life.label)),
    ),
    h("optgroup", { label: "Everyone" }, ...needs.map((need) => h("option", {}, words(need)))),
  );
  /** @type {(curve: Life["curves"][number], title: string) => Node} */
  const chart = (curve, title) => {
    const pressed = curve.fractions.filter((fraction, i) => fraction < curve.lows[i]).length;
    const remark = `under its zone ${percent(pressed / curve.fractions.length)} of the time`;
    return needChart({ ...curve, title }, h("i", {}, remark));
  };
  const redraw = () => {
    const { lives } = report;
    const index = choice.selectedIndex;
    show(
      charts,
      ...(lives[index]?.curves.map((curve) => chart(curve, words(curve.need))) ??
        lives.map((life) => chart(life.curves[index - lives.length], life.label))),
    );
  };
  redraw();
  return [
    note(
      `How full each reserve was, from ${moment(report, 0)} to ${moment(report, report.seconds)}. The band is its comfort zone.`,
    ),
    field("Show", choice),
    charts,
  ];
}
