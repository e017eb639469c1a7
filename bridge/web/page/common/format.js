// Words and colours for what the service reports.

/**
 * `08:30`.
 * @param {number} hour
 */
export function clockTime(hour) {
  const minutes = Math.floor(hour * 60 + 1e-6) % (24 * 60);
  const pad = (/** @type {number} */ n) => String(n).padStart(2, "0");
  return `${pad(Math.floor(minutes / 60))}:${pad(minutes % 60)}`;
}

/**
 * `45 s`, `12 min` or `3.5 h`.
 * @param {number} seconds
 */
export function duration(seconds) {
  if (seconds < 90) return `${Math.round(seconds)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return `${Math.round(seconds / 360) / 10} h`;
}

/** @param {number} value */
export function number(value) {
  const digits = Math.abs(value) < 100 ? 2 : 0;
  return value.toLocaleString("en", { maximumFractionDigits: digits });
}

/**
 * `1 seed` or `3 seeds`.
 * @param {number} value
 * @param {string} noun
 */
export function count(value, noun) {
  return `${number(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/**
 * `+2.5`, `−1.0` or `0.0`.
 * @param {number} value
 */
export function signed(value) {
  const size = Math.abs(value).toFixed(1);
  return size === "0.0" ? size : `${value < 0 ? "−" : "+"}${size}`;
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${Math.round(100 * fraction)}%`;
}

/**
 * `goal failed` for `goal_failed`.
 * @param {string} symbol
 */
export function words(symbol) {
  return symbol.replaceAll("_", " ");
}

/**
 * `pressing` for `NEED_STATE_PRESSING`.
 * @param {string | undefined} enumerator
 */
export function lastWord(enumerator = "") {
  return enumerator.slice(enumerator.lastIndexOf("_") + 1).toLowerCase();
}

// Neighbours differ in lightness too, for those who confuse hues.
export const PALETTE = [
  "#2f6f9f",
  "#e0902f",
  "#3f8f5f",
  "#c2453d",
  "#8565ad",
  "#d4b63c",
  "#45aab0",
  "#c96a9c",
  "#7a5237",
  "#93b04a",
  "#27406b",
  "#eb9c86",
];

/** Gives each name a colour, in the order in which they are asked for. */
function palette() {
  /** @type {Map<string, string>} */
  const colours = new Map();
  return (/** @type {string} */ name) => {
    const colour = colours.get(name) ?? PALETTE[colours.size % PALETTE.length];
    colours.set(name, colour);
    return colour;
  };
}

export const roleColour = palette();
export const goodColour = palette();
