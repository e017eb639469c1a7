// All that is known of one agent.

import { button, h, note, section, show, showEach } from "../common/dom.js";
import { duration, lastWord, number, percent, words } from "../common/format.js";
import { needChart } from "../common/need_chart.js";
import { AgentControls } from "./agent_controls.js";
import { attempt } from "./notice.js";
import { Tabs } from "./tabs.js";
import { tree, treeLine } from "./tree.js";
import { Why } from "./why.js";

/** @import { Service } from "./service.js" */
/** @import { Agent, AgentEvent, Need, PlanNode, QueuedGoal } from "./types.js" */

const HISTORY_STEP_SECONDS = 300;

/** @param {Need} need */
function chartOf({ name, state, intensity, comfortLow, comfortHigh, history }) {
  const level = lastWord(state);
  return needChart(
    {
      need: name,
      fractions: [...history, 1 - intensity],
      lows: [comfortLow],
      highs: [comfortHigh],
    },
    h("span", { class: level }, level !== "comfortable" && `${level} `, percent(1 - intensity)),
  );
}

/**
 * @param {PlanNode} node
 * @param {string} line Of the script that is running.
 */
function planItem({ name, method, state, source }, line) {
  const current = !method && lastWord(state) === "running";
  return h(
    "li",
    { class: lastWord(state), "aria-current": current && "step" },
    treeLine(name, method, (current && line) || source),
  );
}

/** @param {QueuedGoal} queued */
function queueItem({ motive, goal, dueInSeconds }) {
  const due = dueInSeconds > 0 ? `in ${duration(dueInSeconds)}` : "due";
  return h("li", {}, h("code", {}, goal), ` ${words(motive)} `, h("cite", {}, due));
}

/** @type {(texts: string[], otherwise: string) => Node} */
const chips = (texts, otherwise) =>
  texts.length === 0
    ? note(otherwise)
    : h("ul", { class: "chips" }, ...texts.map((text) => h("li", {}, text)));

export class AgentPanel {
  #heading = h("div");
  #needs = h("div");
  #plan = h("div");
  #queue = h("div");
  #holdings = h("div");
  #memory = h("div");
  #events = h("ul", { class: "plain events" });
  #name = "";
  /** The event up to which the reasons are known. */
  #explained = "";
  #service;
  #why;
  #controls;

  /** @param {Service} service */
  constructor(service) {
    this.#service = service;
    this.#why = new Why(service);
    this.#controls = new AgentControls(service);
    this.tabs = new Tabs({
      Now: h(
        "div",
        {},
        section("Needs", this.#needs),
        section("Plan", this.#plan),
        section("Goal queue", this.#queue),
      ),
      Why: this.#why.element,
      Life: h(
        "div",
        {},
        section("Holdings", this.#holdings),
        section("Memory", this.#memory),
        section("Recent events", this.#events),
      ),
      Talk: h(
        "div",
        {},
        this.#controls.element,
        h("p", { class: "reader note" }, "Talking needs a director's link."),
      ),
    });
    this.element = h("div", { class: "agent" }, this.#heading, this.tabs.element);
  }

  /** @param {string} name Empty for none. */
  choose(name) {
    this.#name = name;
    this.#explained = "";
    this.#why.reset(name);
    show(this.#heading, h("h2", {}, name));
    // What is there is another agent's.
    this.tabs.element.hidden = true;
  }

  /** @param {number} now The region's time. */
  async refresh(now) {
    const name = this.#name;
    if (!name) return;
    /** @type {Agent} */
    const agent = await this.#service.read("agent", { name });
    if (name !== this.#name) return;
    this.#show(agent);
    this.#showEvents(agent.recentEvents, now);
    this.#controls.update(agent);
    this.tabs.element.hidden = false;

    const latest = JSON.stringify([name, agent.recentEvents.at(-1)]);
    if (latest === this.#explained || this.tabs.current !== "Why") return;
    await this.#why.refresh();
    this.#explained = latest;
  }

  /** @param {Agent} agent */
  #show({
    displayName,
    role,
    goal,
    motive,
    activity,
    source,
    needs,
    planTree,
    goalQueue,
    ...rest
  }) {
    show(
      this.#heading,
      h("h2", {}, displayName, " ", h("i", {}, words(role))),
      h(
        "p",
        {},
        goal ? h("code", {}, goal) : "No goal",
        goal && ` · ${words(motive)}`,
        ` · ${words(activity)}`,
      ),
    );
    const span = duration((needs.at(0)?.history.length ?? 0) * HISTORY_STEP_SECONDS);
    show(
      this.#needs,
      h("div", { class: "needs" }, ...needs.map(chartOf)),
      note(
        `How full each reserve was over the last ${span} on the town's clock. The band is its comfort zone.`,
      ),
    );
    show(
      this.#plan,
      planTree.length > 0 ? tree(planTree, (node) => planItem(node, source)) : note("None."),
    );
    show(
      this.#queue,
      goalQueue.length > 0
        ? h("ol", { class: "plain" }, ...goalQueue.map(queueItem))
        : note("Empty."),
    );
    show(this.#holdings, chips([`money: ${number(rest.money)}`, ...rest.holdings], ""));
    show(this.#memory, chips(rest.memory, "Nothing yet."));
  }

  /**
   * @param {AgentEvent[]} events
   * @param {number} now
   */
  #showEvents(events, now) {
    const newestFirst = [...events].reverse();
    const rows = showEach(
      this.#events,
      newestFirst,
      (event) => JSON.stringify(event),
      (event) => this.#eventItem(event),
    );
    rows.forEach((row, index) => {
      show(row.children[0], `${duration(Math.max(0, now - newestFirst[index].time))} ago`);
    });
  }

  /** @param {AgentEvent} event */
  #eventItem({ kind, name, reason, decisionId }) {
    const explain = () => {
      this.tabs.open("Why");
      return attempt(() => this.#why.goTo(decisionId));
    };
    return h(
      "li",
      { class: lastWord(kind) },
      h("cite"),
      h("b", {}, words(kind)),
      " ",
      h("code", {}, name),
      reason && ` ${reason} `,
      decisionId > 0 && button("Why?", explain, { class: "link" }),
    );
  }
}
