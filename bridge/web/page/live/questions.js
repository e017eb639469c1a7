// What visitors asked in vain, and the answers that the teacher has given.

import { saveCsv } from "../common/csv.js";
import { button, field, form, h, note, section, show, table } from "../common/dom.js";
import { attempt } from "./notice.js";

/** @import { Note } from "./class_types.js" */
/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Question } from "./types.js" */

/** All that a region keeps. */
const MOST_QUESTIONS = 1000;
const MOST_SHOWN = 200;

export class Questions {
  /** @type {Question[]} */
  all = [];
  #open = h("div");
  #notes = h("ul", { class: "plain" });
  #question = h("input", { required: true, autocomplete: "off", maxlength: 256 });
  #answer = h("input", { required: true, autocomplete: "off", maxlength: 1000 });
  #service;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
    const editor = form(
      "Save the answer",
      () => attempt(() => this.#save()),
      field("Question", this.#question),
      field("Answer", this.#answer),
    );
    editor.classList.add("stacked");
    this.element = h(
      "div",
      {},
      section(
        "Unanswered questions",
        note("Lines that got only a default reply, without visitors' names. Click one to answer."),
        this.#open,
      ),
      section(
        "Your answers",
        note("Every character gives these, at once and after a fresh visit too."),
        editor,
        this.#notes,
      ),
    );
  }

  exportButton() {
    return button("Export questions", () =>
      saveCsv("questions", [
        ["Question", "Times", "Asked of"],
        ...this.all.map((question) => [question.text, question.count, this.#agentsOf(question)]),
      ]),
    );
  }

  async refresh() {
    /** @type {[{questions: Question[]}, {notes: Note[]}]} */
    const [{ questions }, { notes }] = await Promise.all([
      this.#service.call("Inspector/ListUnansweredQuestions", { pageSize: MOST_QUESTIONS }),
      this.#service.call("Director/ListNotes"),
    ]);
    this.all = questions;
    const rows = questions
      .slice(0, MOST_SHOWN)
      .map((question) => [
        this.#link(question.text, ""),
        `${question.count}`,
        this.#agentsOf(question),
      ]);
    show(
      this.#open,
      rows.length > 0 ? table(["Question", "Times", "Asked of"], rows) : h("p", {}, "None so far."),
    );
    show(this.#notes, ...notes.map((one) => this.#itemOf(one)));
  }

  /** @param {Question} question */
  #agentsOf({ agents }) {
    return agents.map((agent) => this.#state.labelOf(agent)).join(", ");
  }

  /**
   * @param {string} question
   * @param {string} answer
   */
  #link(question, answer) {
    const edit = () => {
      this.#question.value = question;
      this.#answer.value = answer;
      this.#answer.focus();
    };
    return button(question, edit, { class: "link question", dir: "auto" });
  }

  /** @param {Note} one */
  #itemOf({ question, answer }) {
    const remove = () => attempt(() => this.#service.call("Director/SetNote", { question }));
    return h(
      "li",
      {},
      this.#link(question, answer),
      h("p", {}, h("bdi", {}, answer), " ", button("Remove", remove, { class: "link" })),
    );
  }

  async #save() {
    const note = { question: this.#question.value, answer: this.#answer.value };
    await this.#service.call("Director/SetNote", note);
    this.#question.value = this.#answer.value = "";
    return "The characters know that now.";
  }
}
