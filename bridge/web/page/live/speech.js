// Who the reader speaks as.

import { h } from "../common/dom.js";

export function visitorName() {
  return sessionStorage.getItem("visitor") ?? "Guest";
}

/** @type {Map<string, string>} By name. */
const ids = new Map(JSON.parse(sessionStorage.getItem("ids") ?? "[]"));
// They are stored only between pages, since a copy of the tab gets all that is.
sessionStorage.removeItem("ids");
addEventListener("pageshow", () => sessionStorage.removeItem("ids"));
addEventListener("pagehide", () => sessionStorage.setItem("ids", JSON.stringify([...ids])));

/** Who the reader is under that name. The tab keeps it, and no other has it. */
export function visitorId() {
  const name = visitorName().trim().toLowerCase();
  const [random] = crypto.getRandomValues(new BigUint64Array(1));
  const id = ids.get(name) ?? `${random | (1n << 63n)}`;
  ids.set(name, id);
  return id;
}

/** All such fields show the one name. */
export function nameInput() {
  const input = h("input", { class: "short", name: "visitor", required: true, maxlength: 40 });
  input.value = visitorName();
  input.addEventListener("input", () => {
    sessionStorage.setItem("visitor", input.value);
    for (const other of document.getElementsByName("visitor")) {
      if (other !== input) /** @type {HTMLInputElement} */ (other).value = input.value;
    }
  });
  return input;
}
