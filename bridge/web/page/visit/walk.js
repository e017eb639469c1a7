// Takes the pupil where they point, and keeps them in view.

import { LiveMap } from "../live/live_map.js";
import { attempt } from "../live/notice.js";
import { baseOf } from "../map/scenery.js";

/** @import { Thing } from "../live/live_map.js" */
/** @import { State } from "../live/state.js" */
/** @import { Point } from "../map/types.js" */
/** @import { Pupil } from "./pupil.js" */

const TALKING_METRES = 3;
const CHASE_MS = 1000;
const METRES_IN_VIEW = 32;

export class Walk {
  /** The name of the agent whom they are walking up to, if any. */
  #chased = "";
  #lastChase = 0;
  /** Where they were when the camera last looked. */
  #seenAt = "";
  #pupil;
  #state;

  /**
   * @param {Pupil} pupil
   * @param {State} state
   */
  constructor(pupil, state) {
    this.#pupil = pupil;
    this.#state = state;
    this.map = new LiveMap(state, {
      tapped: ({ agent, thing }, ground) => {
        if (agent) this.toPerson(agent);
        else if (thing) this.toThing(thing);
        else this.toPoint(ground);
      },
      dropped: () => undefined,
    });
  }

  /** @param {Point} point There they talk to whoever is nearest. */
  toPoint(point) {
    this.#chased = this.#pupil.chosen = "";
    this.#walk(point);
  }

  /** @param {string} name */
  toPerson(name) {
    this.#chased = this.#pupil.chosen = name;
    this.#lastChase = 0;
  }

  /** @param {Thing} thing It is clicked, and walked up to. */
  toThing({ id, box }) {
    const self = this.#pupil.self?.box ?? box;
    const away = Math.atan2(self.y - box.y, self.x - box.x);
    const turned = away - box.heading;
    const rim = Math.min(
      box.length / 2 / Math.abs(Math.cos(turned)),
      box.width / 2 / Math.abs(Math.sin(turned)),
    );
    attempt(() => this.#pupil.do("touch", { target: id }));
    this.toPoint([box.x + (rim + 1) * Math.cos(away), box.y + (rim + 1) * Math.sin(away), 0]);
  }

  show() {
    const { self } = this.#pupil;
    this.#state.agent = self?.name ?? "";
    this.map.show();
    if (!self?.box) return;
    this.#follow(baseOf(self.box));
    this.#chase();
  }

  /** @param {Point} feet While they stand still, the map may be panned away. */
  #follow(feet) {
    const { view } = this.map;
    const { camera } = view;
    const side = Math.min(camera.width, camera.height);
    if (side === 0 || `${feet}` === this.#seenAt) return;
    if (!this.#seenAt) camera.zoom(side / METRES_IN_VIEW / camera.scale);
    if (!this.#seenAt || !camera.sees(feet, -side / 4 / camera.scale)) view.centreOn(feet);
    this.#seenAt = `${feet}`;
  }

  #chase() {
    const other = this.#state.frame.people.find(({ name }) => name === this.#chased);
    const self = this.#pupil.self?.box;
    if (!other?.box || !self || performance.now() - this.#lastChase < CHASE_MS) return;
    this.#lastChase = performance.now();
    const isThere = this.#pupil.metresTo(other) <= TALKING_METRES;
    this.#walk(baseOf(isThere ? self : other.box));
    if (isThere) this.#chased = "";
  }

  /** @param {Point} point */
  #walk([x, y]) {
    attempt(() => this.#pupil.do("walk", { x, y }));
  }
}
