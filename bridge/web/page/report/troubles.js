// What went wrong, what had to wait, and what never happened.

import { h, note, tableOrNone } from "../common/dom.js";
import { duration, number, words } from "../common/format.js";
import { methodTree } from "../common/methods.js";
import { moment } from "./calendar.js";
import { named } from "./names.js";

/** @import { Failure, Report } from "./types.js" */

/** A longer tree of methods shows its subtasks only when asked. */
const MOST_UNFOLDED = 6;

/**
 * @param {Report} report
 * @param {Failure} failure
 */
function causeOf(report, { kind, name, reason, attempts }) {
  const methods = attempts.map((attempt) => ({
    ...attempt,
    task: named(report, attempt.task),
    ruledOutBy: named(report, attempt.ruledOutBy),
  }));
  const own = methods.filter(({ depth }) => depth === 0 || methods.length <= MOST_UNFOLDED);
  return h(
    "div",
    {},
    h("code", {}, named(report, name)),
    " ",
    h("i", {}, words(kind)),
    h("p", {}, named(report, reason)),
    own.length > 0 && methodTree(own),
    own.length < methods.length &&
      h("details", {}, h("summary", {}, "With their subtasks"), methodTree(methods)),
  );
}

/** @param {Report} report */
export function failures(report) {
  const rows = [...report.failures]
    .sort((a, b) => b.count - a.count)
    .map((failure) => [
      number(failure.count),
      causeOf(report, failure),
      number(failure.agentCount),
      `${named(report, failure.agent)}, ${moment(report, failure.time)}`,
    ]);
  return [
    note(
      "Goals that failed, and actions that failed on the way to a goal. Those that differ only in names and numbers are one cause, shown by the first of them.",
    ),
    tableOrNone(["Times", "Cause", "Agents", "First"], rows),
  ];
}

/** @param {Report} report */
export function queues(report) {
  const rows = [...report.queues]
    .sort((a, b) => b.totalSeconds - a.totalSeconds)
    .map((queue) => [
      h("span", {}, h("code", {}, named(report, queue.object)), " ", h("i", {}, queue.spot)),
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
