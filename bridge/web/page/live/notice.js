// Tells the reader what came of something that they did.

import { h } from "../common/dom.js";
import { Refusal } from "./service.js";

const SHOWN_MS = 6000;

export const notice = h("div", { class: "notice", role: "status" });
let hiding = 0;

/** @param {string} text */
export function announce(text, failed = false) {
  notice.textContent = text;
  notice.classList.toggle("failed", failed);
  clearTimeout(hiding);
  hiding = setTimeout(() => notice.replaceChildren(), SHOWN_MS);
}

/**
 * Announces why `work` failed, or else the text that it returns, if any.
 * @param {() => Promise<unknown>} work
 */
export async function attempt(work) {
  try {
    const outcome = await work();
    if (typeof outcome === "string") announce(outcome);
  } catch (error) {
    announce(error instanceof Refusal ? error.message : "The service did not answer.", true);
  }
}
