// Why an agent did what it did: the motive that won, its rivals, and the methods
// that the planner tried.

import { field, form, h, note, repeater, section, show } from "../common/dom.js";
import { clockTime, lastWord, words } from "../common/format.js";
import { methodTree } from "../common/methods.js";
import { attempt } from "./notice.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Agent, Decision, Rival } from "./types.js" */
/** @import { Wording } from "./wording.js" */

/** @type {(decision: Decision) => string} */
const timeOf = ({ day, hour }) => `Day ${day}, ${clockTime(hour)}`;

/**
 * @param {Rival[]} rivals
 * @param {Wording} wording
 */
function rivalItems(rivals, wording) {
  const isContent = (/** @type {Rival} */ { state, calling }) =>
    !calling && lastWord(state) === "comfortable";
  const items = rivals
    .filter((rival) => !isContent(rival))
    .map(({ motive, state, intensity, whyNot }) => {
      const level = lastWord(state);
      const detail =
        level === "unspecified" ? "" : ` (${level}, ${wording.level(motive, intensity)})`;
      return h("li", {}, h("b", {}, words(motive)), `${detail} ${wording.reason(whyNot)}`);
    });
  const content = rivals.filter(isContent).map(({ motive }) => words(motive));
  return [
    ...items,
    content.length > 0 && h("li", { class: "note" }, `Comfortable: ${content.join(", ")}.`),
  ];
}

/**
 * @param {Decision} decision
 * @param {Wording} wording
 */
function methods({ attempts, attemptsLeftOut, outcome, outcomeReason }, wording) {
  // That sentence names one method only, where the tree has them all.
  const reason = outcomeReason.replace(/no method of .*/, (all) =>
    attempts.length > 0 ? `no method of ${attempts[0].task} works` : all,
  );
  const ending = [words(outcome), wording.reason(reason)].filter(Boolean).join(": ");
  return [
    attempts.length > 0 && h("h4", {}, "Methods"),
    methodTree(attempts),
    attemptsLeftOut > 0 && note(`And ${attemptsLeftOut} more.`),
    ending && h("p", { class: `outcome ${lastWord(outcome)}` }, ending),
  ];
}

/**
 * @param {Decision} decision
 * @param {Wording} wording
 */
function account(decision, wording) {
  const { goal, reason, interrupted, rivals } = decision;
  const cause = h("b", {}, wording.reason(reason));
  return [
    h("p", { class: "verdict" }, h("code", {}, goal), " was taken up: ", cause),
    interrupted && h("p", {}, "It broke off ", h("code", {}, interrupted), "."),
    rivals.length > 0 && h("h4", {}, "Against"),
    h("ul", { class: "plain rivals" }, ...rivalItems(rivals, wording)),
    ...methods(decision, wording),
  ];
}

export class Why {
  /** @type {Decision[]} Newest first. */
  #decisions = [];
  /** @type {Decision | undefined} One that the reader has gone back to. */
  #pinned;
  /** @type {Decision | undefined} The answer to Try. */
  #supposed;
  /** The state's edition that those three are of. */
  #edition = "";
  /** The agent's event up to which the decisions are known. */
  #explained = "";
  #when = h("span");
  #account = h("div");
  #trial = h("div", { "aria-live": "polite" });
  #earlier = repeater("‹ Earlier", () => this.#pin(this.#neighbours().earlier), { class: "link" });
  #later = repeater("Later ›", () => this.#pin(this.#neighbours().later), { class: "link" });
  #service;
  #state;
  #agent;

  /**
   * @param {Service} service
   * @param {State} state
   * @param {string} agent
   */
  constructor(service, state, agent) {
    this.#service = service;
    this.#state = state;
    this.#agent = agent;
    this.#edition = state.edition;
    const task = h("input", { required: true, placeholder: "Task()", list: "goals" });
    this.element = section(
      "Why",
      h("div", { class: "row spread" }, this.#earlier, this.#when, this.#later),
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

  /** @param {Wording} wording */
  show(wording) {
    if (this.#edition !== this.#state.edition) {
      this.#edition = this.#state.edition;
      this.#pinned = this.#supposed = undefined;
      this.#explained = "";
    }
    const decision = this.#pinned ?? this.#decisions.at(0);
    const { earlier, later } = this.#neighbours();
    this.#earlier.setAttribute("aria-disabled", String(earlier === decision));
    this.#later.setAttribute("aria-disabled", String(later === decision));
    show(this.#when, decision && timeOf(decision), decision && !this.#pinned && " (latest)");
    show(this.#account, ...(decision ? account(decision, wording) : [note("No decision yet.")]));
    const supposed = this.#supposed;
    show(
      this.#trial,
      supposed && note(`${timeOf(supposed)}: ${supposed.goal}`),
      ...(supposed ? methods(supposed, wording) : []),
    );
  }

  /** @param {Agent} agent */
  async refresh({ recentEvents }) {
    const latest = JSON.stringify([recentEvents.at(-1)]);
    if (latest === this.#explained) return;
    this.#decisions = await this.#explain({});
    this.#pinned = this.#decisions.find(({ id }) => id === this.#pinned?.id) ?? this.#pinned;
    this.#explained = latest;
  }

  /** @param {number} decisionId */
  async goTo(decisionId) {
    [this.#pinned] = await this.#explain({ decisionId });
    this.#state.change({});
    this.element.focus();
  }

  /**
   * @param {object} request
   * @returns {Promise<Decision[]>}
   */
  async #explain(request) {
    const agent = this.#agent;
    return (await this.#service.call("Inspector/Explain", { agent, ...request })).decisions;
  }

  /** Of the one that shows, which the service may have dropped; itself at either end. */
  #neighbours() {
    const shown = this.#pinned ?? this.#decisions.at(0);
    const id = shown?.id ?? 0;
    return {
      earlier: this.#decisions.find((other) => other.id < id) ?? shown,
      later: this.#decisions.filter((other) => other.id > id).at(-1) ?? shown,
    };
  }

  /** @param {Decision | undefined} decision */
  #pin(decision) {
    this.#pinned = decision === this.#decisions.at(0) ? undefined : decision;
    this.#state.change({});
  }

  /** @param {string} task */
  async #try(task) {
    this.#supposed = undefined;
    [this.#supposed] = await this.#explain({ task });
    this.#state.change({});
  }
}
