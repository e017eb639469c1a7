// Calls each agent by one name, which tells it from all others.

/** @import { Report } from "./types.js" */

const LONGEST_IN_PICTURES = 18;

/** @param {string} name */
export function shortened(name) {
  return name.length > LONGEST_IN_PICTURES ? `${name.slice(0, LONGEST_IN_PICTURES - 1)}…` : name;
}

/**
 * `Sell(Jörg 2,flour)` for `Sell(Joerg-2,flour)`.
 * @param {Report} report
 * @param {string} text A symbol, or anything that the simulation wrote.
 */
export function named({ labels }, text) {
  return text.replace(/[\p{L}\p{N}_-]+/gu, (word) =>
    Object.hasOwn(labels, word) ? labels[word] : word,
  );
}
