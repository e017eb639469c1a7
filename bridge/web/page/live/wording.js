// Puts an agent's figures on the page's two scales: how full a reserve is, and
// the town's clock. The API tells a need by its intensity, and time in body seconds.

import { duration, percent, words } from "../common/format.js";

/** @import { Frame, Need } from "./types.js" */

const DAY_SECONDS = 24 * 3600;

/**
 * `water 5% full`.
 * @param {Pick<Need, "reserve" | "intensity">} need
 */
export function fullness({ reserve, intensity }) {
  return `${words(reserve)} ${percent(1 - intensity)} full`;
}

export class Wording {
  #daySeconds;
  #needs;

  /**
   * @param {Frame} frame
   * @param {Need[]} needs
   */
  constructor({ daySeconds }, needs) {
    this.#daySeconds = daySeconds;
    this.#needs = needs;
  }

  /** @param {number} bodySeconds */
  time(bodySeconds) {
    return duration((bodySeconds * DAY_SECONDS) / this.#daySeconds);
  }

  /**
   * @param {string} need
   * @param {number} intensity
   */
  level(need, intensity) {
    const reserve = this.#needs.find(({ name }) => name === need)?.reserve ?? "reserve";
    return fullness({ reserve, intensity });
  }

  /** @param {string} text Of a decision, a rival or an event. */
  reason(text) {
    return text
      .replace(
        /^(\S+) is (\w+) at (\d\.\d\d)$/,
        (_, need, state, intensity) =>
          `${words(need)} is ${state} (${this.level(need, Number(intensity))})`,
      )
      .replace(/(?<=put off for )(\d+) s/, (_, seconds) => this.time(Number(seconds)));
  }
}
