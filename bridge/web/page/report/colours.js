// A motive's colour, which follows from its name, and not from how a run went.

import { PALETTE } from "../common/format.js";

/** @import { Report } from "./types.js" */

const [WORK, ...FOR_NEEDS] = PALETTE;
const FIXED = new Map([
  ["work", WORK],
  ["idle", "#cfc6b0"],
]);

/** @type {(name: string) => number} */
const hashOf = (name) => [...name].reduce((sum, c) => (31 * sum + c.charCodeAt(0)) % 65_521, 0);

/**
 * A need whose colour another need of the scenario has takes the next that is
 * free. The other motives are pale.
 * @param {Report} report
 * @returns {(motive: string) => string}
 */
export function motiveColours({ lives }) {
  const colours = new Map(FIXED);
  const needs = lives.at(0)?.curves.map(({ need }) => need) ?? [];
  for (const need of needs.sort()) {
    const taken = new Set(colours.values());
    const free = FOR_NEEDS.map((_, i) => FOR_NEEDS[(hashOf(need) + i) % FOR_NEEDS.length]).find(
      (colour) => !taken.has(colour),
    );
    if (free) colours.set(need, free);
  }
  return (motive) => colours.get(motive) ?? `hsl(${(137 * hashOf(motive)) % 360} 75% 78%)`;
}
