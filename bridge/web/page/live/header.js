// The region's name, its clock, and the controls of its time.

import { button, h, repeater, show, showEach, svg } from "../common/dom.js";
import { clockTime, words } from "../common/format.js";
import { attempt } from "./notice.js";
import { Setting } from "./setting.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { CalendarDate, Region } from "./types.js" */

const SPEEDS = [1, 2, 5, 20, 100];

/**
 * The sun or the moon on its way across the sky.
 * @param {number} hour
 */
function sky(hour) {
  const arc = (((hour + 6) % 12) / 12) * Math.PI;
  return svg(
    "svg",
    { viewBox: "-22 -21 44 26", "aria-hidden": "true" },
    svg("path", { d: "M-16 0A16 16 0 0 1 16 0M-21 0H21" }),
    svg("circle", {
      class: hour >= 6 && hour < 18 ? "sun" : "moon",
      cx: (-16 * Math.cos(arc)).toFixed(1),
      cy: (-16 * Math.sin(arc)).toFixed(1),
      r: 4.5,
    }),
  );
}

/**
 * `Tuesday, 24 Frost · market day`.
 * @param {CalendarDate} date
 */
function dateOf({ weekday, month, dayOfMonth, feasts }) {
  const day = [weekday, month && `${dayOfMonth} ${month}`].filter(Boolean).join(", ");
  return words([day, ...feasts].filter(Boolean).join(" · "));
}

export class Header {
  #title = h("h1", {}, "Agora");
  #body = h("p", { class: "note" });
  #clock = h("p", { class: "clock", role: "timer", "aria-label": "Time of day" });
  #date = h("p", { class: "date" });
  /** @type {HTMLSelectElement} */
  #regions;
  #pause;
  #speed = new Setting(h("select", { class: "embedded", "aria-label": "Speed" }));

  /**
   * @param {Service} service
   * @param {State} state
   * @param {(name: string) => void} regionChosen
   */
  constructor(service, state, regionChosen) {
    /** @type {(method: string, request?: object) => Promise<void>} */
    const direct = (method, request) => attempt(() => service.call(`Director/${method}`, request));
    this.#regions = h("select", {
      "aria-label": "Region",
      hidden: true,
      change: () => regionChosen(this.#regions.value),
    });
    this.#pause = button("Pause", () => direct(state.frame.region.paused ? "Resume" : "Pause"), {
      class: "pause",
    });
    const speed = this.#speed.control;
    speed.addEventListener("change", async () => {
      await direct("SetSpeed", { speed: Number(speed.value) });
      this.#speed.sent();
    });
    const step = repeater("Step", () => direct("Step"), { class: "embedded", title: "One second" });
    this.element = h(
      "header",
      {},
      h("div", { class: "title" }, this.#title, this.#body),
      this.#regions,
      this.#date,
      this.#clock,
      h("div", { class: "director row" }, this.#pause, step, speed),
      h("p", { class: "reader badge" }, "Read-only: this link can look, but not change anything"),
    );
    state.watch(() => this.#show(state.frame.region));
  }

  /**
   * @param {Region[]} regions
   * @param {string} chosen
   */
  listRegions(regions, chosen) {
    const names = regions.map(({ name }) => name);
    showEach(this.#regions, names, String, (name) => h("option", { value: name }, name));
    this.#regions.value = chosen;
    this.#regions.hidden = names.length < 2;
  }

  /** @param {Region} region */
  #show({ name, scenario, body, embedded, date, day, hour, paused, speed }) {
    if (document.title !== scenario) document.title = scenario;
    show(this.#title, scenario);
    show(this.#body, embedded ? body : `${name} · ${body}`);
    show(this.#date, date && dateOf(date));
    show(this.#clock, sky(hour), h("b", {}, clockTime(hour)), ` Day ${day}`, paused && " · paused");
    show(this.#pause, paused ? "Resume" : "Pause");
    const speeds = [...new Set([...SPEEDS, speed])].sort((a, b) => a - b);
    showEach(this.#speed.control, speeds, String, (value) => h("option", { value }, `${value}×`));
    this.#speed.show(String(speed));
  }
}
