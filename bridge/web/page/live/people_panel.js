// The list of agents, and the details of the chosen one.

import { h, showEach } from "../common/dom.js";
import { roleColour, words } from "../common/format.js";
import { AgentPanel } from "./agent_panel.js";
import { Roster } from "./roster.js";

/** @import { Person } from "../map/types.js" */
/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */

/** @param {Person} agent */
function entryOf({ name, label, role, goal, motive, box }) {
  const doing = goal ? `${goal} · ${words(motive)}` : "between goals";
  return {
    name,
    label,
    remark: words(role),
    detail: box ? doing : "has no body yet",
    colour: roleColour(role),
  };
}

export class PeoplePanel {
  /** @type {Map<string, string>} Offered wherever a task is typed: one of each that was seen. */
  #goals = new Map();
  #goalList = h("datalist", { id: "goals" });
  #roster;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#state = state;
    this.#roster = new Roster(
      "people",
      (agent) => state.change({ agent }),
      (agent) => new AgentPanel(service, state, agent),
    );
    this.element = h("div", {}, this.#roster.element, this.#goalList);
  }

  show() {
    const agents = this.#state.frame.people.filter(({ visitor }) => !visitor);
    this.#roster.show(agents.map(entryOf), this.#state.agent);
    for (const { goal, motive } of agents) {
      if (goal && motive !== "visitor") this.#goals.set(goal.split("(")[0], goal);
    }
    const goals = [...this.#goals.values()].sort();
    showEach(this.#goalList, goals, String, (value) => h("option", { value }));
  }

  async refresh() {
    await this.#roster.details?.refresh?.();
  }
}
