// What a director can do to an agent: talk to it, give it a goal, set a reserve.

import { button, field, form, h, section, showEach } from "../common/dom.js";
import { words } from "../common/format.js";
import { Log } from "./log.js";
import { attempt } from "./notice.js";
import { nameInput, visitorId, visitorName } from "./speech.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Agent } from "./types.js" */

/** @type {Record<string, string>} For a reply that has no source. */
const OUTCOMES = {
  OUTCOME_ANSWERED: "answered",
  OUTCOME_MISSED: "nothing matched",
  OUTCOME_CONCERN: "a concern",
};

export class AgentControls {
  #dialog = new Log("Dialog");
  #assigned = h("ol", { class: "plain", "aria-label": "Assigned goals" });
  #reserve = h("select");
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
    const line = h("input", { required: true, autocomplete: "off" });
    const goal = h("input", { required: true, placeholder: "Task()", list: "goals" });
    const level = h("input", { type: "number", min: 0, max: 100, value: 20, required: true });
    const controls = h(
      "div",
      { class: "director" },
      section(
        "Talk",
        this.#dialog.element,
        form(
          "Say",
          () => attempt(() => this.#talk(line)),
          field("As", nameInput()),
          field("Your line", line),
        ),
      ),
      section(
        "Direct",
        form("Assign", () => attempt(() => this.#assign(goal)), field("Goal", goal)),
        this.#assigned,
        form(
          "Set",
          () => attempt(() => this.#setReserve(level.valueAsNumber)),
          field("Reserve", this.#reserve),
          field("% full", level),
        ),
      ),
    );
    const excuse = h("p", { class: "reader note" }, "Talking needs a director's link.");
    this.element = h("div", {}, controls, excuse);
  }

  /** @param {Agent} agent */
  show({ needs, goal, motive, goalQueue }) {
    this.#dialog.show(this.#state.talkWith(this.#agent));
    showEach(
      this.#reserve,
      needs,
      ({ reserve }) => reserve,
      ({ name, reserve }) => h("option", { value: reserve }, words(`${reserve} (${name})`)),
    );
    const assigned = [{ goal, motive }, ...goalQueue].filter((each) => each.motive === "assigned");
    showEach(
      this.#assigned,
      [...assigned.entries()],
      ([place, each]) => `${place} ${each.goal}`,
      ([, each]) => this.#assignedItem(each.goal),
    );
  }

  /** @param {string} goal */
  #assignedItem(goal) {
    const cancel = () => this.#direct("CancelGoal", { goal }).then(() => `${goal} is cancelled.`);
    return h(
      "li",
      { class: "row spread" },
      h("code", {}, goal),
      button("Cancel", () => attempt(cancel), { class: "link" }),
    );
  }

  /**
   * @param {string} method
   * @param {object} request
   */
  #direct(method, request) {
    return this.#service.call(`Director/${method}`, { agent: this.#agent, ...request });
  }

  /** @param {HTMLInputElement} line */
  async #talk(line) {
    const [visitor, text] = [visitorName(), line.value];
    const talk = this.#state.talkWith(this.#agent);
    const request = { visitor, visitorId: visitorId(), text };
    const { reply, outcome, source } = await this.#direct("Talk", request);
    if (line.value === text) line.value = "";
    this.#state.addLines(
      talk,
      { label: visitor, text },
      { label: this.#state.labelOf(this.#agent), text: reply, remark: source || OUTCOMES[outcome] },
    );
    this.#dialog.scrollToNewest();
  }

  /** @param {HTMLInputElement} input */
  async #assign(input) {
    const goal = input.value;
    await this.#direct("AssignGoal", { goal });
    if (input.value === goal) input.value = "";
    return `${goal} is queued.`;
  }

  /** @param {number} level */
  async #setReserve(level) {
    const reserve = this.#reserve.value;
    await this.#direct("SetReserve", { reserve, fraction: level / 100 });
    return `Set: ${words(reserve)} ${level}% full.`;
  }
}
