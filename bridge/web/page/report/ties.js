// Who is what to whom, and who likes whom, as lines across a ring.

import { field, h, note, show, svg, swatch } from "../common/dom.js";
import { signed, words } from "../common/format.js";
import { shortened } from "./names.js";

/** @import { Life, Report, Tie } from "./types.js" */

const MOST_PEOPLE = 42;
const RADIUS = 150;
const LETTER_WIDTH = 8;
/** A liking that is fainter, without a tie, gets no line. */
const LEAST_LIKING = 2;
const [WARM, COLD] = ["#2f6f9f", "#c2453d"];

/** @type {(tie: Tie | undefined) => boolean} */
const isNotable = (tie) =>
  tie !== undefined && (tie.kinds.length > 0 || Math.abs(tie.liking) >= LEAST_LIKING);

/**
 * `Myrto to Kleon (husband): +8.0`.
 * @param {Life} from
 * @param {Life} to
 * @param {Tie | undefined} tie
 */
function sentenceOf(from, to, tie) {
  const kinds = tie?.kinds.length ? ` (${tie.kinds.map(words).join(", ")})` : "";
  return `${from.label} to ${to.label}${kinds}: ${signed(tie?.liking ?? 0)}`;
}

/**
 * Half of a curve between two people, which shows what the first thinks.
 * @param {number[]} from
 * @param {number[]} to
 * @param {Tie | undefined} tie
 * @param {string} title
 */
function halfLine([x, y], [toX, toY], tie, title) {
  const [bendX, bendY] = [(x + toX) / 6, (y + toY) / 6];
  const d = `M${x} ${y}Q${(x + bendX) / 2} ${(y + bendY) / 2} ${2 * bendX} ${2 * bendY}`;
  const liking = tie?.liking ?? 0;
  const look = {
    stroke: liking < 0 ? COLD : WARM,
    "stroke-width": 0.8 + 0.45 * Math.abs(liking),
    class: tie?.kinds.length ? "tied" : "untied",
  };
  return svg("path", { d, ...look }, svg("title", {}, title));
}

/**
 * @param {Life[]} people
 * @param {(life: Life) => Tie[]} tiesOf
 */
function ring(people, tiesOf) {
  const angles = people.map((_, i) => (2 * Math.PI * (i + 0.5)) / people.length - Math.PI / 2);
  const places = angles.map((angle) => [RADIUS * Math.cos(angle), RADIUS * Math.sin(angle)]);
  /** @type {(from: Life, to: Life) => Tie | undefined} */
  const tieOf = (from, to) => tiesOf(from).find(({ other }) => other === to.name);
  const lines = people.flatMap((from, i) =>
    people.map((to, j) => {
      const [tie, back] = [tieOf(from, to), tieOf(to, from)];
      if (!isNotable(tie) && !isNotable(back)) return false;
      const title = `${sentenceOf(from, to, tie)}. ${sentenceOf(to, from, back)}.`;
      return halfLine(places[i], places[j], tie, title);
    }),
  );
  const names = people.map(({ label }, i) => {
    const side = places[i][0] < 0 ? -1 : 1;
    const degrees = (angles[i] * 180) / Math.PI + (side < 0 ? 180 : 0);
    const place = { x: side * (RADIUS + 10), "text-anchor": side < 0 ? "end" : "start" };
    return svg(
      "g",
      { transform: `rotate(${degrees})` },
      svg("circle", { cx: side * RADIUS, r: 5 }),
      svg("text", place, shortened(label), svg("title", {}, label)),
    );
  });
  const reach =
    RADIUS + 20 + LETTER_WIDTH * Math.max(...people.map((p) => shortened(p.label).length));
  const viewBox = `${-reach} ${-reach} ${2 * reach} ${2 * reach}`;
  return svg(
    "svg",
    { class: "ring", viewBox, role: "img", "aria-label": "Ties" },
    ...lines,
    ...names,
  );
}

/** @param {Report} report */
export function ties({ lives }) {
  const people = lives.slice(0, MOST_PEOPLE);
  const picture = h("div");
  const choice = h(
    "select",
    { change: () => redraw() },
    h("option", {}, "At the end"),
    h("option", {}, "At the start"),
  );
  const redraw = () => {
    const when = choice.selectedIndex === 0 ? "lastTies" : "firstTies";
    show(
      picture,
      ring(people, (life) => life[when]),
    );
  };
  redraw();
  return [
    note(
      `The half of a line next to a person is their liking for the other, from −10 to +10: the thicker, the stronger. It is pale without a tie such as friend, and left out under ${LEAST_LIKING}. Tap or point at one to read it.`,
    ),
    people.length < lives.length && note(`These are the first ${people.length} agents.`),
    field("Show", choice),
    h(
      "ul",
      { class: "legend" },
      h("li", {}, swatch(WARM), "likes"),
      h("li", {}, swatch(COLD), "dislikes"),
    ),
    picture,
  ];
}
