// Why an agent did what it did: the motive that won, its rivals, and the methods
// that the planner tried.

import { button, field, form, h, note, section, show } from "../common/dom.js";
import { clockTime, lastWord, words } from "../common/format.js";
import { attempt } from "./notice.js";
import { tree, treeLine } from "./tree.js";

/** @import { Service } from "./service.js" */
/** @import { Attempt, Decision, Rival } from "./types.js" */

/** @param {Rival[]} rivals */
function rivalItems(rivals) {
  const isContent = (/** @type {Rival} */ { state, calling }) =>
    !calling && lastWord(state) === "comfortable";
  const items = rivals
    .filter((rival) => !isContent(rival))
    .map(({ motive, state, intensity, whyNot }) => {
      const level = lastWord(state);
      const detail = level === "unspecified" ? "" : ` (${level} at ${intensity.toFixed(2)})`;
      return h("li", {}, h("b", {}, words(motive)), `${detail} ${whyNot}`);
    });
  const content = rivals.filter(isContent).map(({ motive }) => words(motive));
  return [
    ...items,
    content.length > 0 && h("li", { class: "note" }, `Comfortable: ${content.join(", ")}.`),
  ];
}

/** @param {Attempt} attempt */
function attemptItem({ task, method, source, chosen, ruledOutBy }) {
  return h(
    "li",
    { class: chosen ? "chosen" : "ruled-out" },
    treeLine(task, method, source),
    !chosen && h("p", {}, ruledOutBy),
  );
}

/** @param {Decision} decision */
function methods({ attempts, attemptsLeftOut, outcome, outcomeReason }) {
  const ending = [words(outcome), outcomeReason].filter(Boolean).join(": ");
  return [
    attempts.length > 0 && h("h4", {}, "Methods tried"),
    tree(attempts, attemptItem),
    attemptsLeftOut > 0 && note(`And ${attemptsLeftOut} more.`),
    ending && h("p", { class: `outcome ${lastWord(outcome)}` }, ending),
  ];
}

/** @param {Decision} decision */
function account(decision) {
  const { goal, reason, interrupted, rivals } = decision;
  return [
    h("p", { class: "verdict" }, h("code", {}, goal), " was taken up: ", h("b", {}, reason)),
    interrupted && h("p", {}, "It broke off ", h("code", {}, interrupted), "."),
    h("h4", {}, "Against"),
    h("ul", { class: "plain rivals" }, ...rivalItems(rivals)),
    ...methods(decision),
  ];
}

export class Why {
  /** @type {Decision[]} Newest first. */
  #decisions = [];
  /** @type {Decision | undefined} One that the reader has gone back to. */
  #pinned;
  #agent = "";
  #when = h("span");
  #account = h("div");
  #trial = h("div", { "aria-live": "polite" });
  #service;

  /** @param {Service} service */
  constructor(service) {
    this.#service = service;
    const task = h("input", { required: true, placeholder: "Task()", list: "goals" });
    this.element = section(
      "Why",
      h(
        "div",
        { class: "row spread" },
        button("‹ Earlier", () => this.#step(1), { class: "link" }),
        this.#when,
        button("Later ›", () => this.#step(-1), { class: "link" }),
      ),
      this.#account,
      form(
        "Try",
        () => attempt(() => this.#try(task.value)),
        field("How would it plan a task now?", task),
      ),
      this.#trial,
    );
    this.element.tabIndex = -1;
  }

  /** @param {string} agent */
  reset(agent) {
    this.#agent = agent;
    this.#decisions = [];
    this.#pinned = undefined;
    show(this.#trial);
    this.#show();
  }

  async refresh() {
    const agent = this.#agent;
    const { decisions } = await this.#service.call("Inspector/Explain", { agent });
    if (agent !== this.#agent) return;
    this.#decisions = decisions;
    this.#pinned = this.#decisions.find(({ id }) => id === this.#pinned?.id) ?? this.#pinned;
    this.#show();
  }

  /** @param {number} decisionId */
  async goTo(decisionId) {
    const request = { agent: this.#agent, decisionId };
    [this.#pinned] = (await this.#service.call("Inspector/Explain", request)).decisions;
    this.#show();
    this.element.focus();
  }

  /** @param {number} back */
  #step(back) {
    const index =
      Math.max(
        0,
        this.#decisions.findIndex(({ id }) => id === this.#pinned?.id),
      ) + back;
    this.#pinned = index > 0 ? (this.#decisions[index] ?? this.#pinned) : undefined;
    this.#show();
  }

  #show() {
    const decision = this.#pinned ?? this.#decisions.at(0);
    const time = decision && `Day ${decision.day}, ${clockTime(decision.hour)}`;
    show(this.#when, time, decision && !this.#pinned && " (latest)");
    show(this.#account, ...(decision ? account(decision) : [note("No decision yet.")]));
  }

  /** @param {string} task */
  async #try(task) {
    const { decisions } = await this.#service.call("Inspector/Explain", {
      agent: this.#agent,
      task,
    });
    show(this.#trial, ...methods(decisions[0]));
  }
}
