// All that is known of one agent.

import { button, h, note, section, show, showEach } from "../common/dom.js";
import { duration, lastWord, number, words } from "../common/format.js";
import { needChart } from "../common/need_chart.js";
import { tree, treeLine } from "../common/tree.js";
import { AgentControls } from "./agent_controls.js";
import { attempt } from "./notice.js";
import { Social } from "./social.js";
import { Tabs } from "./tabs.js";
import { Why } from "./why.js";
import { Wording, fullness } from "./wording.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Agent, AgentEvent, Need, PlanNode, QueuedGoal } from "./types.js" */

const HISTORY_STEP_SECONDS = 300;

/** @param {Need} need */
function chartOf(need) {
  const { name, state, intensity, comfortLow, comfortHigh, history } = need;
  const level = lastWord(state);
  return needChart(
    {
      title: words(name),
      fractions: [...history, 1 - intensity],
      lows: [comfortLow],
      highs: [comfortHigh],
    },
    level !== "comfortable" && h("span", { class: level }, level),
    fullness(need),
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

/**
 * @param {QueuedGoal} queued
 * @param {Wording} wording
 */
function queueItem({ motive, goal, dueInSeconds }, wording) {
  const due = dueInSeconds > 0 ? `in ${wording.time(dueInSeconds)}` : "due";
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
  /** @type {Agent | undefined} */
  #agent;
  #service;
  #state;
  #name;
  #why;
  #social;
  #controls;
  #tabs;

  /**
   * @param {Service} service
   * @param {State} state
   * @param {string} name
   */
  constructor(service, state, name) {
    this.#service = service;
    this.#state = state;
    this.#name = name;
    this.#why = new Why(service, state, name);
    this.#social = new Social(service, state, name);
    this.#controls = new AgentControls(service, state, name);
    /** @type {(...sections: Node[]) => {element: HTMLElement}} */
    const page = (...sections) => ({ element: h("div", {}, ...sections) });
    const pages = {
      Now: page(
        section("Needs", this.#needs),
        section("Plan", this.#plan),
        section("Goal queue", this.#queue, note("Times are on the town's clock.")),
      ),
      Why: this.#why,
      Life: page(
        section("Holdings", this.#holdings),
        section("Memory", this.#memory),
        section("Recent events", this.#events),
      ),
      Social: this.#social,
      Talk: this.#controls,
    };
    this.#tabs = new Tabs(pages, (agentTab) => state.change({ agentTab }));
    this.#tabs.element.hidden = true;
    show(this.#heading, h("h2", {}, state.labelOf(name)));
    this.element = h("div", { class: "agent" }, this.#heading, this.#tabs.element);
  }

  show() {
    const agent = this.#agent;
    if (!agent) return;
    const { frame, agentTab } = this.#state;
    const wording = new Wording(frame, agent.needs);
    this.#tabs.element.hidden = false;
    this.#tabs.show(agentTab);
    this.#showFacts(agent, wording);
    this.#showEvents(agent.recentEvents, wording);
    this.#why.show(wording);
    this.#social.show(agent, wording);
    this.#controls.show(agent);
  }

  async refresh() {
    /** @type {Agent} */
    const agent = await this.#service.read("agent", { name: this.#name });
    if (this.#state.agentTab === "Why") await this.#why.refresh(agent);
    this.#agent = agent;
    this.show();
  }

  /**
   * @param {Agent} agent
   * @param {Wording} wording
   */
  #showFacts(agent, wording) {
    const { displayName, role, goal, motive, activity, source, needs, planTree, goalQueue } = agent;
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
        ? h("ol", { class: "plain" }, ...goalQueue.map((queued) => queueItem(queued, wording)))
        : note("Empty."),
    );
    show(this.#holdings, chips([`money: ${number(agent.money)}`, ...agent.holdings], ""));
    show(this.#memory, chips(agent.memory, "Nothing yet."));
  }

  /**
   * @param {AgentEvent[]} events
   * @param {Wording} wording
   */
  #showEvents(events, wording) {
    const now = this.#state.frame.region.time;
    const newestFirst = [...events].reverse();
    const rows = showEach(
      this.#events,
      newestFirst,
      (event) => JSON.stringify(event),
      (event) => this.#eventItem(event, wording),
    );
    rows.forEach((row, index) => {
      show(row.children[0], `${wording.time(Math.max(0, now - newestFirst[index].time))} ago`);
    });
  }

  /**
   * @param {AgentEvent} event
   * @param {Wording} wording
   */
  #eventItem({ kind, name, reason, decisionId }, wording) {
    const explain = () => {
      this.#state.change({ agentTab: "Why" });
      return attempt(() => this.#why.goTo(decisionId));
    };
    return h(
      "li",
      { class: lastWord(kind) },
      h("cite"),
      h("b", {}, words(kind)),
      " ",
      h("code", {}, name),
      reason && ` ${wording.reason(reason)} `,
      decisionId > 0 && button("Why?", explain, { class: "link" }),
    );
  }
}
