// The verdict on each of a scenario's expectations, or why there is none.

import { h, note, tableOrNone } from "../common/dom.js";
import { count, number } from "../common/format.js";
import { named } from "./names.js";

/** @import { Report, Verdict } from "./types.js" */

/**
 * `2.004%`, or `6 to 9 h`.
 * @param {Verdict} verdict
 * @param {number[]} values
 */
function figures({ unit, digits }, ...values) {
  const scale = unit === "share" ? 100 : 1;
  const texts = values.map((value) =>
    (scale * value).toLocaleString("en", {
      maximumSignificantDigits: Math.max(4, digits, `${Math.round(value)}`.length),
    }),
  );
  const range = [...new Set(texts)].join(" to ");
  const suffix = { share: "%", hours: " h", times: range === "1" ? " time" : " times" }[unit];
  return range + (suffix ?? "");
}

/**
 * @param {Report} report
 * @param {Verdict} verdict
 */
function boundsOf(report, verdict) {
  const { atLeast, atMost, moreThan, perHours } = verdict;
  const given = [atLeast, atMost].flatMap((bound) => bound ?? []);
  const side = given.length > 1 ? "" : atLeast === undefined ? "at most " : "at least ";
  const bounds = moreThan
    ? `a lead over ${named(report, moreThan)}`
    : side + figures({ ...verdict, digits: 12 }, ...given);
  return perHours > 0 ? `${bounds} in each ${number(perHours)} h` : bounds;
}

/**
 * @param {Report} report
 * @param {Verdict} verdict
 */
function whyNotTried({ trialSeeds, seconds, daySeconds }, { daysNeeded }) {
  if (daysNeeded > seconds / daySeconds + 1e-6) return `needs --days ${number(daysNeeded)}`;
  return trialSeeds === 0 ? "needs --seeds" : "the run had no one to measure";
}

/**
 * With its figure in the unit of the others.
 * @param {Report} report
 * @param {Verdict} verdict
 */
function breachOf(report, verdict) {
  return named(report, verdict.breach).replace(/(?<= (?:had|was) )-?\d[\d.e+-]*/, (value) =>
    figures(verdict, Number(value)),
  );
}

/** @param {Report} report */
function seedsOf({ seed, trialSeeds }) {
  if (trialSeeds === 0) {
    return "None was tried. With --population or --regions, or with --seeds 0, add --seeds 3.";
  }
  const last = BigInt(seed) + BigInt(trialSeeds - 1);
  const seeds =
    trialSeeds === 1 ? `seed ${seed}` : `${count(trialSeeds, "seed")}, ${seed} to ${last}`;
  return `Tried with ${seeds}. Hours are on the town's clock. The other sections show seed ${seed}.`;
}

/** @param {Report} report */
export function expectations(report) {
  const { verdicts } = report;
  const broken = verdicts.filter(({ breach }) => breach);
  const kept = verdicts.filter(({ tried, breach }) => tried && !breach);
  const untried = verdicts.filter(({ tried }) => !tried);
  /** @type {(some: Verdict[], word: string, style: string) => Node | false} */
  const group = (some, word, style) => {
    const rows = some.map((verdict) => [
      h("span", {}, verdict.sentence, " ", h("i", {}, breachOf(report, verdict))),
      boundsOf(report, verdict),
      verdict.tried ? figures(verdict, verdict.low, verdict.high) : whyNotTried(report, verdict),
    ]);
    return (
      some.length > 0 &&
      h(
        "details",
        { open: some === broken },
        h("summary", { class: style }, `${some.length} of ${verdicts.length} ${word}`),
        tableOrNone(["Expectation", "Wanted", some === untried ? "Why not" : "Measured"], rows),
      )
    );
  };
  return [
    note(seedsOf(report)),
    group(broken, "broken", "broken"),
    group(untried, "not tried", "not-tried"),
    group(kept, "kept", kept.length === verdicts.length ? "kept" : ""),
  ];
}
