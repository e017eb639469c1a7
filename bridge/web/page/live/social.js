// What an agent feels, whom it likes, and what it has heard from whom.

import { field, form, h, note, section, show } from "../common/dom.js";
import { signed, words } from "../common/format.js";
import { attempt } from "./notice.js";

/** @import { Child } from "../common/dom.js" */
/** @import { Service } from "./service.js" */
/** @import { State } from "./state.js" */
/** @import { Agent } from "./types.js" */
/** @import { Wording } from "./wording.js" */

/**
 * A bar that grows from the middle, with its figure.
 * @param {number} value From -10 to 10.
 */
function gauge(value) {
  const [from, to] = [Math.min(0, value), Math.max(0, value)].map((end) => 50 + 5 * end);
  const bar = h("span", { class: value < 0 ? "cold" : "warm" });
  bar.style.inset = `0 ${100 - to}% 0 ${from}%`;
  return h("span", { class: "gauge" }, h("span", {}, bar), signed(value));
}

/** @type {(items: Child[][], otherwise: string) => Node} */
const list = (items, otherwise) =>
  items.length === 0
    ? note(otherwise)
    : h("ul", { class: "plain events" }, ...items.map((parts) => h("li", {}, ...parts)));

export class Social {
  #feelings = h("div");
  #ties = h("div");
  #news = h("div");
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   * @param {string} agent
   */
  constructor(service, state, agent) {
    this.#state = state;
    const text = h("input", {
      required: true,
      autocomplete: "off",
      placeholder: "a ship has come",
    });
    const tell = async () => {
      await service.call("Director/TellNews", { agent, text: text.value });
      text.value = "";
      return `${state.labelOf(agent)} knows it, and may pass it on.`;
    };
    this.element = h(
      "div",
      {},
      section("Feelings", this.#feelings),
      section("Ties", this.#ties),
      section(
        "News",
        h(
          "div",
          { class: "director" },
          form("Tell", () => attempt(tell), field("News to start here", text)),
        ),
        this.#news,
      ),
    );
  }

  /**
   * @param {Agent} agent
   * @param {Wording} wording
   */
  show({ mood, feelings, ties, news }, wording) {
    /** @type {(name: string) => Node} */
    const who = (name) => h("bdi", {}, this.#state.labelOf(name));
    const felt = feelings.map(({ emotion, intensity, toward, cause }) => [
      h("cite", {}, `${intensity.toFixed(1)} of 10`),
      h("b", {}, words(emotion)),
      toward && h("span", {}, " · ", who(toward)),
      h("p", {}, cause),
    ]);
    show(this.#feelings, h("p", {}, gauge(mood), "Mood"), list(felt, "Nothing in particular."));

    const liked = [...ties]
      .sort((a, b) => b.liking - a.liking)
      .map(({ other, kinds, liking }) => [
        gauge(liking),
        who(other),
        " ",
        h("i", {}, kinds.map(words).join(", ")),
      ]);
    show(
      this.#ties,
      list(liked, "None."),
      liked.length > 0 && note("Liking runs from −10 to +10."),
    );

    const now = this.#state.frame.region.time;
    const known = [...news]
      .reverse()
      .map(({ name, text, source, time }) => [
        h("cite", {}, `${wording.time(Math.max(0, now - time))} ago`),
        text || h("code", {}, name),
        " ",
        source ? h("i", {}, "told by ", who(source)) : h("i", {}, "at first hand"),
      ]);
    show(this.#news, list(known, "Nothing yet."));
  }
}
