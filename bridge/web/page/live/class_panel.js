// What a teacher needs before and after a class's visit.

import { button, field, form, h, note, section, show, table } from "../common/dom.js";
import { clockTime } from "../common/format.js";
import { attempt } from "./notice.js";
import { Setting } from "./setting.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Concern, Question } from "./types.js" */

const MOST_QUESTIONS = 200;
/** Offered while none are in force. */
const USUAL_HOURS = { fromHour: 8, toHour: 17 };

/** @type {Record<string, string>} In place of a line that was not kept. */
const WITHHELD = {
  KIND_DISTRESS: "May be in distress, and gave a personal detail",
  KIND_PERSONAL_DETAIL: "Gave a personal detail",
};

const timeInput = (value = "") => h("input", { type: "time", required: true, value });

/** @type {(input: HTMLInputElement) => number} */
const hourOf = (input) => input.valueAsNumber / 3_600_000;

export class ClassPanel {
  #held = h("p");
  #questions = h("div");
  #concerns = h("div");
  #opens = new Setting(timeInput());
  #closes = new Setting(timeInput());
  #service;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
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
          "Concerns",
          note("Lines that may need an adult. Some are missed, and some are false alarms."),
          this.#concerns,
        ),
        section(
          "Fresh visit",
          note(
            "Puts goods and money back as they were at first, and forgets every visitor and concern.",
          ),
          button("Start a fresh visit", () => attempt(() => this.#startAfresh()), {
            class: "danger",
          }),
        ),
        section(
          "Unanswered questions",
          note("Lines that got only a default reply, without visitors' names."),
          this.#questions,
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
    if (this.#state.mayDirect) await Promise.all([this.#showConcerns(), this.#showQuestions()]);
  }

  async #showConcerns() {
    /** @type {{concerns: Concern[]}} */
    const { concerns } = await this.#service.call("Director/ListConcerns");
    const rows = concerns.map(({ time, visitor, kind, text }) => [
      new Date(time).toLocaleString(),
      h("bdi", {}, visitor),
      text ? h("bdi", {}, text) : h("em", {}, WITHHELD[kind]),
    ]);
    show(
      this.#concerns,
      rows.length > 0 ? table(["When", "Who", "Said"], rows) : h("p", {}, "None so far."),
    );
  }

  async #showQuestions() {
    /** @type {{questions: Question[]}} */
    const { questions } = await this.#service.call("Inspector/ListUnansweredQuestions", {
      pageSize: MOST_QUESTIONS,
    });
    const rows = questions.map(({ text, count, agents }) => [
      h("bdi", {}, text),
      `${count}`,
      agents.map((agent) => this.#state.labelOf(agent)).join(", "),
    ]);
    show(
      this.#questions,
      rows.length > 0 ? table(["Question", "Times", "Asked of"], rows) : h("p", {}, "None so far."),
    );
  }

  async #startAfresh() {
    if (!confirm("Put all goods back and forget every visitor?")) return undefined;
    const { goodsPutBack } = await this.#service.call("Director/StartFreshVisit");
    return goodsPutBack
      ? "The town is ready for the next class."
      : "Visitors are forgotten, but this region cannot put its goods back now.";
  }
}
