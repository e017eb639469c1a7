// Who gave what to whom, and who paid whom.

import { h, note, svg, swatch, table } from "../common/dom.js";
import { goodColour, number, words } from "../common/format.js";
import { named, shortened } from "./names.js";

/** @import { Report, Transfer } from "./types.js" */

const RIBBONS_WIDTH = 190;
const LETTER_WIDTH = 7.2;
const RIBBONS_HEIGHT = 220;
const GAP = 15;
const MONEY = "#b8922e";

/** @type {(transfers: Transfer[]) => number} */
const sum = (transfers) => transfers.reduce((total, { amount }) => total + amount, 0);

/**
 * Stacks the parties on one side, the largest first. `next` is where a party's
 * next ribbon starts.
 * @param {Transfer[]} transfers
 * @param {"from" | "to"} side
 * @param {number} scale
 */
function stack(transfers, side, scale) {
  const parties = [...new Set(transfers.map((transfer) => transfer[side]))]
    .map((name) => ({
      name,
      total: sum(transfers.filter((t) => t[side] === name)),
      top: 0,
      next: 0,
    }))
    .sort((a, b) => b.total - a.total);
  let height = GAP / 2;
  for (const party of parties) {
    party.top = party.next = height;
    height += party.total * scale + GAP;
  }
  return { parties, height };
}

/**
 * Ribbons from givers on the left to receivers on the right.
 * @param {Transfer[]} transfers
 * @param {string} label
 */
function ribbons(transfers, label) {
  if (transfers.length === 0) return note("None changed hands.");
  const scale = RIBBONS_HEIGHT / sum(transfers);
  const [left, right] = [stack(transfers, "from", scale), stack(transfers, "to", scale)];
  const letters = [...left.parties, ...right.parties].map(
    ({ name, total }) => `${shortened(name)} ${number(total)}`.length,
  );
  const start = 10 + LETTER_WIDTH * Math.max(14, ...letters);
  const end = start + RIBBONS_WIDTH;
  const width = end + start;
  const height = Math.max(left.height, right.height);
  const drawing = svg("svg", {
    class: "flow",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": label,
  });
  for (const giver of left.parties) {
    for (const receiver of right.parties) {
      for (const { from, to, kind, amount } of transfers) {
        if (from !== giver.name || to !== receiver.name) continue;
        const thickness = amount * scale;
        const [a, b] = [giver, receiver].map((party) => (party.next += thickness) - thickness / 2);
        const d = `M${start} ${a}C${width / 2} ${a} ${width / 2} ${b} ${end} ${b}`;
        const title = svg("title", {}, `${from} to ${to}: ${number(amount)} ${words(kind)}`);
        const stroke = kind ? goodColour(kind) : MONEY;
        drawing.append(svg("path", { d, stroke, "stroke-width": Math.max(0.6, thickness) }, title));
      }
    }
  }
  for (const [{ parties }, x, outward] of /** @type {const} */ ([
    [left, start, -1],
    [right, end, 1],
  ])) {
    for (const { name, total, top } of parties) {
      const place = {
        x: x + 8 * outward,
        y: top + (total * scale) / 2,
        "text-anchor": outward < 0 ? "end" : "start",
      };
      drawing.append(
        svg("rect", { x: x - 2, y: top, width: 4, height: Math.max(1, total * scale) }),
        svg(
          "text",
          place,
          `${shortened(name)} `,
          svg("tspan", {}, number(total)),
          svg("title", {}, name),
        ),
      );
    }
  }
  return drawing;
}

/** @param {Report} report */
export function flows(report) {
  const { goods, lives, labels } = report;
  /** @type {(party: string) => string} An agent, or in a crowd a role. */
  const labelOf = (party) => (Object.hasOwn(labels, party) ? named(report, party) : words(party));
  const transfers = report.transfers.map((t) => ({
    ...t,
    from: labelOf(t.from),
    to: labelOf(t.to),
  }));
  const goodRows = goods.map(({ kind, made, handedOver, usedUp }) => [
    h("span", {}, swatch(goodColour(kind)), words(kind)),
    ...[made, handedOver, usedUp].map(number),
  ]);
  const purseRows = lives.map(({ label, firstMoney, lastMoney }) => [
    label,
    number(firstMoney),
    number(lastMoney),
    `${lastMoney > firstMoney ? "+" : ""}${number(lastMoney - firstMoney)}`,
  ]);
  const paid = transfers.filter(({ kind, amount }) => !kind && amount > 0);
  return [
    note("From left to right. Tap or point at a ribbon to read it."),
    h(
      "div",
      { class: "columns" },
      h(
        "div",
        {},
        h("h3", {}, "Goods"),
        ribbons(
          transfers.filter(({ kind }) => kind),
          "Goods, from giver to receiver",
        ),
        table(["Good", "Made", "Handed over", "Used up"], goodRows),
      ),
      h(
        "div",
        {},
        h("h3", {}, "Money"),
        ribbons(paid, "Money, from payer to payee"),
        table(["Purse", "At first", "At last", "Change"], purseRows),
      ),
    ),
  ];
}
