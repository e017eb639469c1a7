// Moves each person smoothly from where one frame saw them to the next.

import { baseOf } from "../map/scenery.js";
import { between } from "../map/solids.js";

/** @import { Person, Point } from "../map/types.js" */
/** @typedef {{person: Person, from: Point, to: Point, start: number, ms: number}} Glide */

/** A longer glide would cut through houses. */
const LONGEST_METRES = 10;
const SLOWEST_MS = 1000;
const FIRST_MS = 300;

const calm = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {(glide: Glide, now: number) => Point} */
const reached = ({ from, to, start, ms }, now) =>
  now >= start + ms ? to : between(from, to, (now - start) / ms);

export class Crowd {
  /** @type {Map<string, Glide>} By id. */
  #glides = new Map();

  /** @param {Person[]} people */
  update(people) {
    const now = performance.now();
    const before = this.#glides;
    this.#glides = new Map();
    for (const person of people) {
      if (!person.box) continue;
      const to = baseOf(person.box);
      const last = before.get(person.id) ?? { person, from: to, to, start: 0, ms: 0 };
      const metres = Math.hypot(to[0] - last.to[0], to[1] - last.to[1]);
      // It lasts as long as the news took to come, so as to end with the next.
      const gap = now - last.start;
      const jumps = calm.matches || metres > LONGEST_METRES;
      const ms = jumps ? 0 : gap > SLOWEST_MS ? FIRST_MS : 1.2 * gap;
      const glide = metres === 0 ? last : { from: reached(last, now), to, start: now, ms };
      this.#glides.set(person.id, { ...glide, person });
    }
  }

  /** Everyone who has a body, as they are to be drawn now. */
  now() {
    const now = performance.now();
    return [...this.#glides.values()].map((glide) => ({
      person: glide.person,
      feet: reached(glide, now),
      walking: now < glide.start + glide.ms,
    }));
  }
}
