// What a teacher needs before, during and after a class's visit.

import { saveCsv } from "../common/csv.js";
import { button, field, form, h, note, section, show, table } from "../common/dom.js";
import { clockTime, count } from "../common/format.js";
import { attempt } from "./notice.js";
import { Pupils } from "./pupils.js";
import { Questions } from "./questions.js";
import { Setting } from "./setting.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Concern } from "./types.js" */

/** Offered while none are in force. */
const USUAL_HOURS = { fromHour: 8, toHour: 17 };

/** @type {Record<string, string>} In place of a line that was not kept. */
const WITHHELD = {
  KIND_DISTRESS: "May be in distress, and gave a personal detail",
  KIND_PERSONAL_DETAIL: "Gave a personal detail",
};

/** @param {number} leftOut */
const gap = (leftOut) =>
  leftOut > 0 && note(`Not kept: ${count(leftOut, "other line")} of theirs before this one.`);

const timeInput = (value = "") => h("input", { type: "time", required: true, value });

/** @type {(input: HTMLInputElement) => number} */
const hourOf = (input) => input.valueAsNumber / 3_600_000;

export class ClassPanel {
  #held = h("p");
  #concerns = h("div");
  #losses = h("p");
  /** @type {Concern[]} */
  #allConcerns = [];
  #opens = new Setting(timeInput());
  #closes = new Setting(timeInput());
  #pupils;
  #questions;
  #service;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
    this.#pupils = new Pupils(service);
    this.#questions = new Questions(service, state);
    const [hour, opens, closes] = [timeInput("09:00"), this.#opens.control, this.#closes.control];
    /** @type {(request: object, outcome: string) => unknown} */
    const setClock = (request, outcome) =>
      attempt(() => service.call("Director/SetClock", request).then(() => outcome));
    const hold = () =>
      setClock(
        { openingHours: { fromHour: hourOf(opens), toHour: hourOf(closes) } },
        "The clock is held.",
      );
    this.element = h(
      "div",
      {},
      h(
        "div",
        { class: "director" },
        section(
          "Concerns",
          note("Lines that may need an adult. Some are missed, and some are false alarms."),
          this.#concerns,
        ),
        this.#pupils.element,
        this.#questions.element,
      ),
      section(
        "Clock",
        this.#held,
        h(
          "div",
          { class: "director" },
          form(
            "Set the hour",
            () => setClock({ hour: hourOf(hour) }, "The clock is set."),
            field("Hour", hour),
          ),
          form("Hold", hold, field("Opens", opens), field("Closes", closes)),
          button("Let the clock run free", () =>
            setClock({ release: true }, "The clock runs free."),
          ),
        ),
      ),
      h(
        "div",
        { class: "director" },
        section(
          "Fresh visit",
          this.#losses,
          h(
            "div",
            { class: "buttons" },
            this.#pupils.exportButton(),
            this.#questions.exportButton(),
            button("Export concerns", () => this.#exportConcerns()),
          ),
          button("Start a fresh visit", () => attempt(() => this.#startAfresh()), {
            class: "danger",
          }),
        ),
      ),
    );
  }

  show() {
    const hours = this.#state.frame.region.openingHours;
    this.#opens.show(clockTime((hours ?? USUAL_HOURS).fromHour));
    this.#closes.show(clockTime((hours ?? USUAL_HOURS).toHour));
    show(
      this.#held,
      hours
        ? `Held from ${clockTime(hours.fromHour)} to ${clockTime(hours.toHour)}; the rest of the day is skipped.`
        : "It runs through day and night.",
    );
  }

  async refresh() {
    if (!this.#state.mayDirect) return;
    await Promise.all([this.#showConcerns(), this.#pupils.refresh(), this.#questions.refresh()]);
    show(this.#losses, `${this.#warning()} Export them first:`);
  }

  async #showConcerns() {
    /** @type {{concerns: Concern[]}} */
    const { concerns } = await this.#service.call("Director/ListConcerns");
    this.#allConcerns = concerns;
    const rows = concerns.map(({ time, visitor, kind, text, agent, leftOut }) => [
      new Date(time).toLocaleString(),
      h("bdi", {}, visitor),
      h("div", {}, text ? h("bdi", {}, text) : h("em", {}, WITHHELD[kind]), gap(leftOut)),
      h("bdi", {}, agent),
    ]);
    show(
      this.#concerns,
      rows.length > 0 ? table(["When", "Who", "Said", "To"], rows) : h("p", {}, "None so far."),
    );
  }

  #exportConcerns() {
    const rows = this.#allConcerns.map(({ time, visitor, kind, text, agent, leftOut }) => [
      new Date(time).toLocaleString(),
      visitor,
      text || WITHHELD[kind],
      agent,
      leftOut,
    ]);
    saveCsv("concerns", [["When", "Who", "Said", "To", "Lines not kept before it"], ...rows]);
  }

  #warning() {
    const pupils = count(this.#pupils.all.length, "pupil");
    const questions = count(this.#questions.all.length, "unanswered question");
    const concerns = count(this.#allConcerns.length, "concern");
    return (
      "A fresh visit puts goods and money back as they were at first. " +
      `It erases the progress, bags and talks of ${pupils}, ${questions} and ${concerns}.`
    );
  }

  async #startAfresh() {
    await this.refresh();
    if (!confirm(`${this.#warning()}\n\nTo export them first, press Cancel.`)) return undefined;
    const { goodsPutBack } = await this.#service.call("Director/StartFreshVisit");
    return goodsPutBack
      ? "The town is ready for the next class."
      : "Visitors are forgotten, but this region cannot put its goods back now.";
  }
}
