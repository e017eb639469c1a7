// What stands beside a pupil's map: the talk, the quest and the bag.

import { button, field, form, h, note, section, show } from "../common/dom.js";
import { count } from "../common/format.js";
import { Log } from "../live/log.js";
import { attempt } from "../live/notice.js";

/** @import { OpenStep, QuestProgress } from "../live/class_types.js" */
/** @import { State } from "../live/state.js" */
/** @import { Pupil } from "./pupil.js" */
/** @import { Walk } from "./walk.js" */

export class TalkPanel {
  #heard = new Log("Heard");
  #line = h("input", { required: true, autocomplete: "off", maxlength: 250 });
  #field = field("", this.#line);
  #goals = h("select", { change: () => this.#go() });
  #pupil;
  #state;
  #walk;

  /**
   * @param {Pupil} pupil
   * @param {State} state
   * @param {Walk} walk
   */
  constructor(pupil, state, walk) {
    this.#pupil = pupil;
    this.#state = state;
    this.#walk = walk;
    this.element = section(
      "Talk",
      this.#heard.element,
      form("Say", () => attempt(() => this.#say()), this.#field),
      field("Tap the map to walk, or go to", this.#goals),
    );
  }

  show() {
    this.#heard.show(this.#state.heard);
    const listener = this.#pupil.listener();
    const label = /** @type {Element} */ (this.#field.firstElementChild);
    show(label, listener ? `Your words to ${listener.label}` : "Your words (no one is near)");

    /** @type {(label: string, all: {name: string, label: string}[]) => Node} */
    const group = (label, all) =>
      h("optgroup", { label }, ...all.map((one) => h("option", { value: one.name }, one.label)));
    const people = this.#state.frame.people.filter(({ visitor }) => !visitor);
    const fixtures = this.#walk.map.view.scenery?.map.fixtures.filter(({ id }) => id) ?? [];
    const places = [...new Map(fixtures.map((one) => [one.label, one])).values()];
    show(this.#goals, h("option", {}, "…"), group("People", people), group("Places", places));
  }

  #go() {
    const { value } = this.#goals;
    const thing = this.#walk.map.things().find(({ name }) => name === value);
    if (thing) this.#walk.toThing(thing);
    else this.#walk.toPerson(value);
    this.#goals.selectedIndex = 0;
  }

  async #say() {
    const text = this.#line.value;
    await this.#pupil.say(text);
    if (this.#line.value === text) this.#line.value = "";
    this.#heard.scrollToNewest();
  }
}

export class QuestPanel {
  #quests = h("div");
  #pupil;

  /** @param {Pupil} pupil */
  constructor(pupil) {
    this.#pupil = pupil;
    this.element = section("Quest", this.#quests);
  }

  show() {
    const quests = this.#pupil.progress?.quests ?? [];
    const inOrder = [...quests].sort((a, b) => Number(a.finished) - Number(b.finished));
    show(
      this.#quests,
      quests.length === 0 && note("You have none yet. Ask anyone what you can do."),
      ...inOrder.map((quest) => this.#cardOf(quest)),
    );
  }

  /** @param {QuestProgress} quest */
  #cardOf({ title, finished, openSteps, stepsDone, steps, score, topScore }) {
    if (finished) return h("p", {}, `✓ ${title}: ${score} of ${count(topScore, "point")}`);
    return h(
      "div",
      {},
      h("h4", {}, title),
      h("progress", { value: stepsDone, max: steps, "aria-label": "Steps done" }),
      h("ul", { class: "tasks" }, ...openSteps.map((step) => this.#taskOf(step))),
      note(count(score, "point")),
    );
  }

  /** @param {OpenStep} step */
  #taskOf({ task, choices }) {
    const buttons = choices.map((choice, index) => {
      const letter = String.fromCharCode("A".charCodeAt(0) + index);
      return button(`${letter}) ${choice}`, () => attempt(() => this.#pupil.say(letter)));
    });
    return h("li", {}, task, buttons.length > 0 && h("div", { class: "buttons" }, ...buttons));
  }
}

export class BagPanel {
  #things = h("ul", { class: "chips" });
  #pupil;

  /** @param {Pupil} pupil */
  constructor(pupil) {
    this.#pupil = pupil;
    this.element = section("Bag", this.#things);
  }

  show() {
    const { purse = "", bag = [] } = this.#pupil.progress ?? {};
    const goods = bag.map((item) => item.displayName + (item.count > 1 ? ` × ${item.count}` : ""));
    this.element.hidden = !purse;
    show(this.#things, ...[purse, ...goods].map((text) => h("li", {}, text)));
  }
}
