// What the whole town has on: its scenes, and the facts that everyone reads.

import { button, field, form, h, note, section, show, showEach } from "../common/dom.js";
import { clockTime, lastWord, words } from "../common/format.js";
import { attempt } from "./notice.js";

/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Scene } from "./types.js" */

/** @type {(scene: Scene) => string} */
const titleOf = ({ name, title }) => title || words(name);

export class TownPanel {
  #scenes = h("ul", { class: "plain events" });
  #noScenes = note("This scenario has no scenes.toml.");
  #facts = h("ul", { class: "plain events" });
  #service;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
    const fact = h("input", { required: true, autocomplete: "off", placeholder: "Open(gate)" });
    const setAnother = async () => {
      const outcome = await this.#signal(fact.value.trim(), true);
      fact.value = "";
      return outcome;
    };
    this.element = h(
      "div",
      {},
      section("Scenes", this.#scenes, this.#noScenes),
      section(
        "Town facts",
        note("Everyone knows these at once, and acts as the scenario says."),
        this.#facts,
        h(
          "div",
          { class: "director" },
          form("Set it", () => attempt(setAnother), field("Another fact", fact)),
        ),
      ),
    );
  }

  show() {
    const { scenes, facts } = this.#state.frame.region;
    this.#noScenes.hidden = scenes.length > 0;
    const sceneRows = showEach(
      this.#scenes,
      scenes,
      ({ name }) => name,
      ({ name }) => this.#row("Start now", () => this.#start(name)),
    );
    sceneRows.forEach(({ children: [text, start] }, index) => {
      const scene = scenes[index];
      show(text, h("b", {}, titleOf(scene)), h("p", { class: "note" }, this.#progressOf(scene)));
      start.setAttribute("aria-disabled", String(lastWord(scene.state) !== "waiting"));
    });

    const factRows = showEach(
      this.#facts,
      facts,
      ({ fact }) => fact,
      ({ fact }) => this.#row("", () => this.#signal(fact, !this.#holds(fact))),
    );
    factRows.forEach(({ children: [text, flip] }, index) => {
      const { fact, holds } = facts[index];
      show(text, h("code", {}, fact), " ", holds ? h("b", {}, "is set") : h("i", {}, "is clear"));
      show(flip, holds ? "Clear" : "Set");
    });
  }

  /**
   * @param {string} label
   * @param {() => Promise<string>} act
   */
  #row(label, act) {
    const control = button(label, () => attempt(act), { class: "director" });
    return h("li", { class: "row spread" }, h("div"), control);
  }

  /** @param {Scene} scene */
  #progressOf({ state, hours, players }) {
    const names = players.map((name) => this.#state.labelOf(name)).join(", ");
    if (lastWord(state) === "gathering") return `Gathering: ${names}`;
    if (lastWord(state) === "playing") return `Playing: ${names}`;
    if (hours.length === 0) return "Only when it is started";
    return `Usually at ${hours.map(clockTime).join(", ")}`;
  }

  /** @param {string} wanted */
  #holds(wanted) {
    return this.#state.frame.region.facts.some(({ fact, holds }) => fact === wanted && holds);
  }

  /** @param {string} scene */
  async #start(scene) {
    await this.#service.call("Director/StartScene", { scene });
    return this.#state.frame.region.paused
      ? "The players are called, and set off once you press Resume."
      : "The players are on their way.";
  }

  /**
   * @param {string} fact
   * @param {boolean} holds
   */
  async #signal(fact, holds) {
    const { warning } = await this.#service.call("Director/Signal", { fact, holds });
    return `${fact} is ${holds ? "set" : "clear"}${warning && `, but ${warning}`}.`;
  }
}
