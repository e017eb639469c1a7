// All that the live page knows, and all that its reader has chosen. Panels keep
// no copy of any of it: each draws itself from here, after every change.
//
//   state.watch(() => show(heading, state.agent));
//   state.change({ tab: "People", agent: "Ann" });

/** @import { Frame } from "./types.js" */

/**
 * @typedef {object} Line
 * @property {number} id Rises with each line.
 * @property {string} label Who said it.
 * @property {string} text
 * @property {string} [speaker] The name of a person on the map.
 * @property {string} [remark]
 */

/**
 * One tab of the page, or a part of one.
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {() => void} show Draws it from the state, which has a frame by then.
 * @property {() => Promise<unknown>} [refresh] Asks the service for what the
 *   frame lacks, twice a second while the panel is open.
 */

const LONGEST_LOG = 200;

export class State {
  /** @type {Frame | undefined} */
  #frame;
  mayDirect = false;
  /** The labels of the open tab, and of the open one in an agent's panel. */
  tab = "People";
  agentTab = "Now";
  /** The names of those whose details show under People and Things, if any. */
  agent = "";
  thing = "";
  /** @type {{id: string, label: string} | undefined} The reader, on a walk. */
  visitor;
  /** @type {Line[]} What was said aloud, oldest first. */
  heard = [];
  /** @type {Map<string, Line[]>} The reader's dialogs, by agent. */
  #talks = new Map();
  #lineCount = 0;
  /** @type {((before: Frame) => void)[]} */
  #watchers = [];

  get hasFrame() {
    return this.#frame !== undefined;
  }

  /** The region as it was last seen. */
  get frame() {
    if (!this.#frame) throw new Error("no frame has come yet");
    return this.#frame;
  }

  /** Changes when the scenario is read again, which outdates what it gave. */
  get edition() {
    return `${this.frame.run} ${this.frame.region.revision}`;
  }

  /** @param {(before: Frame) => void} watcher Is given the frame before the change. */
  watch(watcher) {
    this.#watchers.push(watcher);
  }

  /** @param {Partial<Pick<State, "tab" | "agentTab" | "agent" | "thing" | "visitor">>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.#tell(this.#frame);
  }

  /** @param {Frame} frame */
  take(frame) {
    const before = this.#frame ?? frame;
    const restarted = before.run !== frame.run;
    // Any line may hold the words of a visitor who is now forgotten.
    if (restarted || before.forgettings !== frame.forgettings) {
      this.heard = [];
      this.#talks.clear();
    }
    const known = restarted ? 0 : (before.speech.at(-1)?.serial ?? 0);
    for (const { serial, speaker, label, text } of frame.speech) {
      if (serial > known) this.#add(this.heard, { speaker, label, text });
    }
    if (!frame.people.some(({ name }) => name === this.agent)) this.agent = "";
    this.#frame = frame;
    this.#tell(before);
  }

  /**
   * What the reader and an agent have said to each other. A dialog that has been
   * forgotten is replaced, so a late reply that is added to it never shows.
   * @param {string} agent
   */
  talkWith(agent) {
    const talk = this.#talks.get(agent) ?? [];
    this.#talks.set(agent, talk);
    return talk;
  }

  /**
   * @param {Line[]} log `heard`, or a talk.
   * @param {Omit<Line, "id">[]} lines
   */
  addLines(log, ...lines) {
    for (const line of lines) this.#add(log, line);
    this.#tell(this.#frame);
  }

  /**
   * What a person is called on the page.
   * @param {string} name
   */
  labelOf(name) {
    const person = this.frame.people.find((other) => other.name === name);
    return person?.label ?? (/^visitor-\d+$/.test(name) ? "a visitor who is not here" : name);
  }

  /**
   * @param {Line[]} log
   * @param {Omit<Line, "id">} line
   */
  #add(log, line) {
    if (log.push({ ...line, id: ++this.#lineCount }) > LONGEST_LOG) log.shift();
  }

  /** @param {Frame | undefined} before */
  #tell(before) {
    if (before) for (const watcher of this.#watchers) watcher(before);
  }
}
