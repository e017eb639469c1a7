// What went wrong, what had to wait, and what never happened.

import { h, note, table } from "../common/dom.js";
import { duration, number, words } from "../common/format.js";
import { moment } from "./calendar.js";

/** @import { Report, Verdict } from "./types.js" */

/** @type {(headings: string[], rows: (Node | string)[][]) => Node} */
const tableOrNone = (headings, rows) =>
  rows.length > 0
    ? h("div", { class: "wide", tabindex: 0 }, table(headings, rows))
    : h("p", {}, "None.");

/** @param {Report} report */
export function expectations({ verdicts }) {
  const tableOf = (/** @type {Verdict[]} */ some) =>
    tableOrNone(
      ["Verdict", "Expectation", "Measured"],
      some.map(({ sentence, low, high, breach }) => [
        h("b", { class: breach ? "broken" : "kept" }, breach ? "broken" : "kept"),
        h("span", {}, sentence, " ", h("i", {}, breach)),
        high > low ? `${number(low)} to ${number(high)}` : number(low),
      ]),
    );
  const broken = verdicts.filter(({ breach }) => breach);
  const kept = verdicts.filter(({ breach }) => !breach);
  const summary = h("summary", { class: "kept" }, `${kept.length} of ${verdicts.length} kept`);
  return [
    broken.length > 0 && tableOf(broken),
    kept.length > 0 && h("details", {}, summary, tableOf(kept)),
  ];
}

/** @param {Report} report */
export function failures(report) {
  const rows = [...report.failures]
    .sort((a, b) => b.count - a.count)
    .map(({ kind, name, reason, agent, time, count, agentCount }) => [
      number(count),
      h("span", {}, h("code", {}, name), " ", h("i", {}, words(kind)), h("br"), reason),
      number(agentCount),
      `${agent}, ${moment(report, time)}`,
    ]);
  return [
    note(
      "Failures that differ only in names and numbers are one cause, shown by the first of them.",
    ),
    tableOrNone(["Times", "Cause", "Agents", "First"], rows),
  ];
}

/** @param {Report} report */
export function queues(report) {
  const rows = [...report.queues]
    .sort((a, b) => b.totalSeconds - a.totalSeconds)
    .map((queue) => [
      h("span", {}, h("code", {}, queue.object), " ", h("i", {}, queue.spot)),
      number(queue.waits),
      duration(queue.totalSeconds / queue.waits),
      duration(queue.longestSeconds),
      number(queue.mostWaiting),
      number(queue.abandoned),
    ]);
  return [
    note("Waits for a spot that was taken, in real time, with the walk to the queue."),
    tableOrNone(["Spot", "Waits", "Mean", "Longest", "Most at once", "Gave up"], rows),
  ];
}

/** @param {Report} report */
export function neverRan({ unused }) {
  const files = [...new Set(unused.map(({ file }) => file))].sort();
  const listOf = (/** @type {string} */ wanted) =>
    unused
      .filter(({ file }) => file === wanted)
      .sort((a, b) => a.line - b.line)
      .map(({ kind, name, line }) =>
        h("li", {}, h("code", {}, name), " ", h("i", {}, `${kind}, line ${line}`)),
      );
  return [
    note("A run has no visitors, so what only a dialog starts is here too."),
    files.length === 0 && h("p", {}, "Everything ran."),
    h(
      "div",
      { class: "files" },
      ...files.map((file) => h("div", {}, h("h3", {}, file), h("ul", {}, ...listOf(file)))),
    ),
  ];
}
