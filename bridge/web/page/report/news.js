// How a piece of news went round: who told whom, and when.

import { field, h, note, show, svg, tableOrNone } from "../common/dom.js";
import { count } from "../common/format.js";
import { moment } from "./calendar.js";
import { named, shortened } from "./names.js";

/** @import { Report, Story } from "./types.js" */

const ROW_PIXELS = 22;

/**
 * A row for each who knew, in the order in which they learned, with time across.
 * @param {Report} report
 * @param {Story} story
 */
function spread(report, { knowers }) {
  const [first, last] = [knowers[0].time, knowers[knowers.length - 1].time];
  /** @type {(time: number) => number} In percent. */
  const across = (time) => 2 + (96 * (time - first)) / (last - first || 1);
  /** @type {(row: number) => number} */
  const down = (row) => (row + 0.5) * ROW_PIXELS;
  const tellings = knowers.map(({ source, time }, row) => {
    const teller = knowers.findIndex(({ agent }) => agent === source);
    if (teller < 0) return [];
    const [x, y] = [`${across(time)}%`, down(teller)];
    return [
      svg("line", { class: "knows", x1: `${across(knowers[teller].time)}%`, y1: y, x2: x, y2: y }),
      svg("line", { class: "tells", x1: x, y1: y, x2: x, y2: down(row) }),
      svg("circle", { class: "teller", cx: x, cy: y, r: 2 }),
    ];
  });
  // The later and longer lines go underneath.
  tellings.reverse();
  const people = knowers.flatMap(({ agent, source, time }, row) => {
    const [label, x, y] = [named(report, agent), across(time), down(row)];
    const how = source ? `heard it from ${named(report, source)}` : "knew it at first hand";
    const title = () => svg("title", {}, `${label} ${how} on ${moment(report, time)}`);
    const side = x < 50 ? { dx: 9 } : { dx: -9, "text-anchor": "end" };
    return [
      svg("circle", { class: source ? "hearer" : "witness", cx: `${x}%`, cy: y, r: 5 }, title()),
      svg("text", { x: `${x}%`, y, ...side }, shortened(label), title()),
    ];
  });
  const frame = {
    class: "story",
    height: knowers.length * ROW_PIXELS,
    role: "img",
    "aria-label": "Who told whom",
  };
  const ticks = [first, last].map((time) => h("span", {}, moment(report, time)));
  return h(
    "div",
    {},
    svg("svg", frame, ...tellings.flat(), ...people),
    h("div", { class: "key" }, h("div", { class: "axis whole" }, ...ticks)),
  );
}

/** @param {Report} report */
export function news(report) {
  const { stories, agentCount } = report;
  /** @type {(story: Story) => string} */
  const textOf = ({ name, text }) => text || named(report, name);
  /** @type {(story: Story) => string} */
  const titleOf = (story) =>
    `${story.knowers.length} knew: ${textOf(story)} (${moment(report, story.knowers[0].time)})`;
  const details = h("div");
  const choice = h(
    "select",
    { change: () => redraw() },
    ...stories.map((story) => h("option", {}, titleOf(story))),
  );
  const redraw = () => {
    const story = stories[choice.selectedIndex];
    const rows = story.knowers.map(({ agent, source, time }) => [
      moment(report, time),
      named(report, agent),
      source ? named(report, source) : "first hand",
    ]);
    show(
      details,
      h(
        "p",
        {},
        h("q", {}, textOf(story)),
        ` reached ${rows.length} of ${count(agentCount, "agent")}.`,
      ),
      spread(report, story),
      h("details", {}, h("summary", {}, "As a list"), tableOrNone(["When", "Who", "From"], rows)),
    );
  };
  redraw();
  return [
    note(
      "The news that was passed on most. A full dot knew it at first hand. Each of the others heard it from the row at which its upright line starts.",
    ),
    field("Show", choice),
    details,
  ];
}
