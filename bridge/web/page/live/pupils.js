// How each pupil is getting on.

import { saveCsv } from "../common/csv.js";
import { button, h, section, show } from "../common/dom.js";
import { count, duration } from "../common/format.js";
import { attempt } from "./notice.js";

/** @import { Service } from "./service.js" */
/** @import { Progress, QuestProgress } from "./class_types.js" */

const HEADINGS = [
  ...["Pupil", "Here", "Quest", "State", "Step", "Steps done", "Steps"],
  ...["Score", "Top score", "Hints", "Seconds", "Purse", "Bag"],
];

/** @param {Progress} pupil */
const isStuck = ({ here, quests }) => here && quests.some(({ stuck }) => stuck);

/** @param {QuestProgress} quest */
const tasksOf = ({ openSteps }) => openSteps.map(({ task }) => task).join(" ");

/** @param {QuestProgress} quest */
function lineOf(quest) {
  const { title, finished, stepsDone, steps, score, topScore, hints, seconds } = quest;
  const figures = [
    finished ? "finished" : `${stepsDone} of ${count(steps, "step")}`,
    `${score} of ${count(topScore, "point")}`,
    count(hints, "hint"),
    duration(seconds),
  ];
  return h("p", {}, `${title}: ${figures.join(", ")}`, h("small", {}, tasksOf(quest)));
}

/** @param {Progress} pupil */
function cardOf(pupil) {
  return h(
    "li",
    {},
    h("bdi", { class: "speaker" }, pupil.visitor),
    isStuck(pupil) && h("b", { class: "urgent" }, " is stuck"),
    !pupil.here && h("i", {}, " has left"),
    pupil.quests.length === 0 && h("i", {}, " (no quest yet)"),
    ...pupil.quests.map(lineOf),
  );
}

/**
 * A row for each quest, or one for a pupil who has begun none.
 * @param {Progress} pupil
 */
function rowsOf({ visitor, here, quests, purse, bag }) {
  const goods = bag.map((item) => `${item.displayName} (${item.count})`).join(", ");
  const parts = quests.map((quest) => [
    quest.title,
    quest.finished ? "finished" : quest.stuck ? "stuck" : "begun",
    tasksOf(quest),
    ...[quest.stepsDone, quest.steps, quest.score, quest.topScore, quest.hints, quest.seconds],
  ]);
  if (parts.length === 0) parts.push(["", "not begun", ...Array(7).fill("")]);
  return parts.map((part) => [visitor, here ? "yes" : "no", ...part, purse, goods]);
}

export class Pupils {
  /** @type {Progress[]} */
  all = [];
  #list = h("div", { class: "pupils" });
  #service;

  /** @param {Service} service */
  constructor(service) {
    this.#service = service;
    this.element = section("Pupils", this.#list, this.exportButton());
  }

  exportButton() {
    return button("Export progress", () =>
      attempt(async () => {
        await this.refresh();
        saveCsv("progress", [HEADINGS, ...this.all.flatMap(rowsOf)]);
      }),
    );
  }

  async refresh() {
    this.all = (await this.#service.call("Director/ListProgress")).visitors;
    /** @type {(pupil: Progress) => number} */
    const rank = (pupil) => (isStuck(pupil) ? 0 : pupil.here ? 1 : 2);
    const here = this.all.filter((pupil) => pupil.here).length;
    show(
      this.#list,
      h("p", {}, `${here} here, ${this.all.filter(isStuck).length} stuck.`),
      h(
        "ul",
        { class: "plain", tabindex: 0 },
        ...[...this.all].sort((a, b) => rank(a) - rank(b)).map(cardOf),
      ),
    );
  }
}
