// The visitor whom this page moves, and what they hear and have.

import { baseOf } from "../map/scenery.js";
import { isRefusal } from "../live/service.js";

/** @import { Person } from "../map/types.js" */
/** @import { Service } from "../live/service.js" */
/** @import { State } from "../live/state.js" */
/** @import { Frame } from "../live/types.js" */
/** @import { Progress } from "../live/class_types.js" */

const EARSHOT_METRES = 20;

/**
 * The secret by which the service knows a pupil. The browser keeps one for each
 * name, so that they find their bag again, and the next pupil does not.
 * @param {string} name
 */
function keyFor(name) {
  const item = `key ${name.toLowerCase()}`;
  const key = localStorage.getItem(item) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  localStorage.setItem(item, key);
  return key;
}

export class Pupil {
  /** @type {Progress | undefined} */
  progress;
  /** The name of the agent whom they have chosen to talk to, if any. */
  chosen = "";
  /** As they typed it; empty until they walk in. A reload keeps it. */
  #name = sessionStorage.getItem("pupil") ?? "";
  /** @type {{x: number, y: number} | undefined} Where they were last seen. */
  #place;
  #lastLine = { run: "", serial: 0 };
  #service;
  #state;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
  }

  get self() {
    return this.#state.frame.people.find(({ id }) => id === this.#state.visitor?.id);
  }

  /** @param {Person} person */
  metresTo(person) {
    const box = this.self?.box;
    if (!box || !person.box) return Infinity;
    const [[x, y], [otherX, otherY]] = [baseOf(box), baseOf(person.box)];
    return Math.hypot(otherX - x, otherY - y);
  }

  /** The one who was chosen if they can hear, or else the nearest who can. */
  listener() {
    const near = this.#state.frame.people
      .filter((person) => !person.visitor && this.metresTo(person) < EARSHOT_METRES)
      .sort((a, b) => this.metresTo(a) - this.metresTo(b));
    return near.find(({ name }) => name === this.chosen) ?? near.at(0);
  }

  /** @param {string} name */
  async enter(name) {
    const place = this.#place ?? this.#state.frame.people.find(({ box }) => box)?.box;
    const request = { id: keyFor(name), visitor: name, x: place?.x, y: place?.y };
    const { id, visitor } = await this.#service.handle("enter", request);
    this.#setName(name);
    this.#state.change({ visitor: { id, label: visitor } });
  }

  async leave() {
    const left = this.do("leave");
    this.#setName("");
    this.progress = this.#place = undefined;
    this.#state.heard = [];
    this.#state.change({ visitor: undefined });
    await left;
  }

  /**
   * @param {string} what
   * @param {object} request
   */
  async do(what, request = {}) {
    const answer = await this.#service.handle(what, { ...request, id: keyFor(this.#name) });
    if (answer.privateReply) this.#addPrivate(answer.privateReply);
    return answer;
  }

  /**
   * In a crowd an agent answers only to its name, so that is put in front.
   * @param {string} text
   */
  async say(text) {
    /** @type {(person: Person) => string} */
    const firstName = ({ label }) => label.split(" ")[0];
    const isNamed = this.#state.frame.people.some(
      (person) => !person.visitor && text.toLowerCase().startsWith(firstName(person).toLowerCase()),
    );
    const listener = isNamed ? undefined : this.listener();
    if (listener) this.chosen = listener.name;
    this.#add({ label: this.#state.visitor?.label ?? "", text, speaker: this.self?.name });
    const addressed = listener ? `${firstName(listener)}, ${text}` : text;
    const { unheard } = await this.do("say", { text: addressed });
    if (unheard) this.#addPrivate("No one heard that, since the town is paused.");
  }

  /** Fetches the bag and the quests, and walks in again after a restart. */
  async look() {
    if (!this.#name || !this.#state.hasFrame) return;
    try {
      if (!this.#state.visitor) await this.enter(this.#name);
      this.progress = (await this.do("look")).progress;
      this.#state.change({});
    } catch (error) {
      if (!isRefusal(error, "NOT_FOUND")) throw error;
      if (this.#name) await this.enter(this.#name);
    }
  }

  /** @param {Frame} frame Of its lines, only those in earshot are heard. */
  see(frame) {
    this.#state.take({ ...frame, speech: [] });
    this.#place = this.self?.box ?? this.#place;
    const known = this.#lastLine.run === frame.run ? this.#lastLine.serial : 0;
    for (const { serial, speaker, label, text } of frame.speech) {
      if (serial <= known) continue;
      this.#lastLine = { run: frame.run, serial };
      const person = frame.people.find(({ name }) => name === speaker);
      if (person && this.metresTo(person) <= EARSHOT_METRES) this.#add({ speaker, label, text });
    }
  }

  /** @param {{label: string, text: string, speaker?: string}} line */
  #add(line) {
    this.#state.addLines(this.#state.heard, line);
  }

  /** @param {string} text */
  #addPrivate(text) {
    this.#add({ label: "Only to you", text });
  }

  /** @param {string} name */
  #setName(name) {
    this.#name = name;
    sessionStorage.setItem("pupil", name);
  }
}
