// Lays out the report that is inside report.html.

import { h, note } from "../common/dom.js";
import { number } from "../common/format.js";
import { budgets, needCurves, timelines } from "./days.js";
import { expectations } from "./expectations.js";
import { flows } from "./flows.js";
import { heatMap } from "./heat_map.js";
import { news } from "./news.js";
import { ties } from "./ties.js";
import { tip } from "./tips.js";
import { failures, neverRan, queues } from "./troubles.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Report } from "./types.js" */

/** @type {Report} */
const report = JSON.parse(document.getElementById("report")?.textContent ?? "");

/** @type {[string, (report: Report) => Child[], boolean?][]} Each with whether it has a subject. */
const allParts = [
  ["Expectations", expectations, report.verdicts.length > 0],
  ["Days", timelines],
  ["Time budgets", budgets],
  ["Needs", needCurves],
  ["Where people go", heatMap],
  ["Goods and money", flows],
  ["Ties", ties, report.lives.some(({ lastTies }) => lastTies.length > 0)],
  ["News", news, report.stories.length > 0],
  ["Failures", failures],
  ["Queues", queues],
  ["Never ran", neverRan],
];
const parts = allParts.filter(([, , hasSubject = true]) => hasSubject);

/** @type {(title: string) => string} */
const anchor = (title) => title.toLowerCase().replaceAll(" ", "-");

/** @type {(value: number, label: string) => Node} */
const figure = (value, label) => h("li", {}, h("b", {}, number(value)), ` ${label}`);

const failedGoals = report.failures
  .filter(({ kind }) => kind === "goal_failed")
  .reduce((total, { count }) => total + count, 0);

document.title = `${report.title}: report`;
document.body.append(
  h(
    "header",
    {},
    h("h1", {}, report.title),
    note(`A run on the embedded region, with seed ${report.seed}.`),
    report.regionCount > 1 && note(`This is the first of its ${report.regionCount} regions.`),
    report.lives.length < report.agentCount &&
      note(`Days, budgets, needs and purses are those of the first ${report.lives.length} agents.`),
    h(
      "ul",
      { class: "figures" },
      figure(
        report.seconds / report.daySeconds,
        report.seconds === report.daySeconds ? "day" : "days",
      ),
      figure(report.agentCount, "agents"),
      figure(report.goalCount, "goals"),
      figure(failedGoals, "goals failed"),
    ),
  ),
  h("nav", {}, ...parts.map(([title]) => h("a", { href: `#${anchor(title)}` }, title))),
  h(
    "main",
    {},
    ...parts.map(([title, make]) =>
      h("section", { id: anchor(title), "aria-label": title }, h("h2", {}, title), ...make(report)),
    ),
  ),
  tip,
);
