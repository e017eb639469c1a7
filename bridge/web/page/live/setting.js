// A control that shows a value of the service's, except while the reader is
// changing it.

/** Until then, a frame may be from before the change. */
const SETTLING_MS = 1000;

/** @template {HTMLInputElement | HTMLSelectElement} Control */
export class Setting {
  #truth = "";
  #editedUntil = 0;

  /** @param {Control} control */
  constructor(control) {
    this.control = control;
    control.addEventListener("input", () => (this.#editedUntil = Infinity));
    control.addEventListener("keydown", (event) => {
      if (/** @type {KeyboardEvent} */ (event).key === "Escape") this.revert();
    });
  }

  /** @param {string} truth */
  show(truth) {
    const changed = truth !== this.#truth;
    this.#truth = truth;
    if (changed || performance.now() > this.#editedUntil) this.revert();
  }

  /** Call it once the service has had the reader's value. */
  sent() {
    this.#editedUntil = performance.now() + SETTLING_MS;
  }

  revert() {
    this.#editedUntil = 0;
    if (this.control.value !== this.#truth) this.control.value = this.#truth;
  }
}
