// Reads a run's body seconds on the scenario's clock.

import { clockTime } from "../common/format.js";

/** @import { Report } from "./types.js" */

/**
 * Days since the first midnight.
 * @param {Report} report
 * @param {number} seconds
 */
export function daysAt({ startHour, daySeconds }, seconds) {
  return startHour / 24 + seconds / daySeconds;
}

/**
 * `day 2, 08:30`.
 * @param {Report} report
 * @param {number} seconds
 */
export function moment(report, seconds) {
  const days = daysAt(report, seconds) + 1e-9;
  return `day ${Math.floor(days) + 1}, ${clockTime(24 * (days % 1))}`;
}
