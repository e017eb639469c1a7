// The map with life on it.

import { h, toggle } from "../common/dom.js";
import { entry } from "../map/depth.js";
import { drawFigure, drawItem, figurePixels } from "../map/figures.js";
import { followWheel } from "../map/gestures.js";
import { Labels } from "../map/labels.js";
import { MapView } from "../map/map_view.js";
import { baseOf } from "../map/scenery.js";
import { dot } from "../map/solids.js";
import { Bubbles } from "./bubbles.js";
import { Crowd } from "./crowd.js";
import { drawMesh, drawOutline, drawPath, drawSpots } from "./overlays.js";

/** @import { Figure } from "../map/figures.js" */
/** @import { Drag, Pixel } from "../map/gestures.js" */
/** @import { Fixture, Item, MapData, Mesh, Point } from "../map/types.js" */
/** @import { State } from "./state.js" */
/** @import { Review } from "./types.js" */

/** @typedef {Fixture | Item} Thing */
/** @typedef {{agent?: string, thing?: Thing}} Hit What is at a point of the screen. */

/**
 * @typedef {object} MapListener
 * @property {(hit: Hit, ground: Point) => void} tapped
 * @property {(thing: Thing, to: Point) => void} dropped
 */

export class LiveMap {
  view = new MapView({
    paint: (context) => this.#paint(context),
    tapped: (at) => this.#tapped(at),
    grabbed: (at) => this.#grabbed(at),
  });
  wantsMesh = false;
  wantsSpots = false;
  /** @type {Review["spots"]} */
  #spots = [];
  #state;
  #listener;
  #crowd = new Crowd();
  #bubbles = new Bubbles();
  /** @type {Item[]} */
  #items = [];
  /** @type {Figure[]} As last painted, from the back to the front. */
  #figures = [];
  /** What was last drawn of a frame, as text. */
  #drawn = "";
  /** The name of the person or the thing that was last marked. */
  #chosen = "";
  /** @type {Point | undefined} Where the chosen thing is being dragged to. */
  #dragged;
  #showsPaths = false;
  #showsInsides = false;
  #follows = false;

  /**
   * @param {State} state
   * @param {MapListener} listener
   */
  constructor(state, listener) {
    this.#state = state;
    this.#listener = listener;
    const { view } = this;
    /** @type {(label: string, set: (pressed: boolean) => void) => HTMLElement} */
    const layer = (label, set) =>
      toggle(label, (pressed) => {
        set(pressed);
        this.#refresh();
      });
    view.surface.after(this.#bubbles.element);
    view.element.append(
      h(
        "div",
        { class: "map-layers", role: "group", "aria-label": "Layers" },
        layer("Paths", (pressed) => (this.#showsPaths = pressed)),
        layer("Mesh", (pressed) => (this.wantsMesh = pressed)),
        layer("Spots", (pressed) => (this.wantsSpots = pressed)),
        layer("Insides", (pressed) => (this.#showsInsides = pressed)),
        layer("Follow", (pressed) => (this.#follows = pressed)),
      ),
    );
    followWheel(view.surface, view.camera, () => view.moved());
  }

  /** @returns {Thing[]} */
  things() {
    const fixtures = this.view.scenery?.map.fixtures ?? [];
    return [...fixtures.filter(({ id }) => id), ...this.#items];
  }

  /** @param {MapData} map */
  setMap(map) {
    this.view.setMap(map);
    this.#refresh();
  }

  /** @param {Mesh | undefined} mesh */
  setMesh(mesh) {
    this.view.overlay = mesh && ((context) => drawMesh(context, this.view.camera, mesh));
    this.view.repaintAll();
  }

  /** @param {Review["spots"]} spots */
  setSpots(spots) {
    if (spots === this.#spots) return;
    this.#spots = spots;
    this.view.repaint();
  }

  show() {
    const { frame, heard, tab, agent, thing } = this.#state;
    const { region, people, items } = frame;
    this.view.setHour(region.hour);
    if (this.#bubbles.update(heard, region.paused)) this.view.repaint();
    this.#mark(tab === "Things" ? thing : agent);
    const drawn = JSON.stringify([
      items,
      people.map((p) => [p.id, p.label, p.box, p.holdings, p.path]),
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    this.#items = items;
    this.#crowd.update(people);
    this.#refresh();
  }

  /**
   * Marks a person or a thing, and brings it into view.
   * @param {string} name Empty for none.
   */
  #mark(name) {
    if (name === this.#chosen) return;
    this.#chosen = name;
    const thing = this.#chosenThing();
    const point = thing ? baseOf(thing.box) : this.#chosenPerson()?.feet;
    // The town's outline changes with its things, and the camera is not to follow.
    if (thing) this.view.moved();
    if (point && !this.view.camera.sees(point, -2)) this.view.centreOn(point);
    this.view.repaint();
  }

  #chosenThing() {
    return this.things().find(({ name }) => name === this.#chosen);
  }

  #chosenPerson() {
    return this.#crowd.now().find(({ person }) => person.name === this.#chosen);
  }

  #refresh() {
    const { view } = this;
    const followed = this.#follows ? this.#chosenPerson()?.feet : undefined;
    const margin = Math.min(view.camera.width, view.camera.height) / 4 / view.camera.scale;
    if (followed && !view.camera.sees(followed, -margin)) view.centreOn(followed);

    const feet = this.#crowd
      .now()
      .flatMap(({ person }) => (person.box ? [baseOf(person.box)] : []));
    const liftsAll = this.#showsInsides || this.wantsMesh || this.wantsSpots;
    if (view.scenery?.lift(liftsAll ? "all" : feet)) view.repaintSoon();
    view.repaint();
  }

  /** @param {CanvasRenderingContext2D} context */
  #paint(context) {
    const { camera, scenery, light } = this.view;
    if (!scenery || !this.#state.hasFrame) return;
    /** @type {(point: Point, above: number) => boolean} */
    const isHidden = ([x, y, z], above) => scenery.inFrontOf([x, y, z + above]).length > 0;
    const everyone = this.#crowd.now();
    this.#figures = everyone
      .filter(({ feet }) => camera.sees(feet))
      .map((figure) => ({ ...figure, hidden: isHidden(figure.feet, 1.2) }))
      .sort((a, b) => dot(a.feet, camera.towards) - dot(b.feet, camera.towards));

    const isChosen = (/** @type {{person: {name: string}}} */ { person }) =>
      person.name === this.#chosen;
    for (const walker of everyone) {
      if (this.#showsPaths || isChosen(walker)) drawPath(context, camera, walker);
    }
    this.#outlineChosenThing(context);
    if (this.wantsSpots) drawSpots(context, camera, this.#spots);
    for (const item of camera.scale > 4 ? this.#items : []) {
      const base = baseOf(item.box);
      if (camera.sees(base) && !isHidden(base, item.box.height)) drawItem(context, camera, item);
    }
    const labels = new Labels(context, camera);
    labels.namePlaces(scenery.map.places);
    for (const figure of this.#figures) {
      drawFigure(context, camera, figure, { chosen: isChosen(figure), darkness: light.darkness });
    }

    labels.namePeople([...this.#figures].sort((a, b) => Number(isChosen(b)) - Number(isChosen(a))));
    labels.nameFixtures(scenery);
    this.#bubbles.place(camera, this.#figures);
    if (this.#figures.some(({ walking }) => walking)) this.view.repaint();
  }

  /** @param {CanvasRenderingContext2D} context */
  #outlineChosenThing(context) {
    const box = this.#chosenThing()?.box;
    if (!box) return;
    const [x, y, z] = this.#dragged ?? baseOf(box);
    drawOutline(context, this.view.camera, { ...box, x, y, z });
  }

  /** @param {Pixel} at */
  #thingAt(at) {
    const { camera, scenery } = this.view;
    const item = this.#items.find(({ box }) => {
      const [left, top] = camera.project([box.x, box.y, box.z + box.height / 2]);
      return Math.hypot(left - at[0], top - at[1]) < Math.max(4, 0.2 * camera.scale);
    });
    const ground = camera.groundAt(...at);
    // From deep down, so that the ray starts inside nothing.
    const [x, y, z] = camera.towards.map((part, i) => ground[i] - 100 * part);
    const hit = scenery?.inFrontOf([x, y, z]).find(({ fixture }) => fixture.id)?.fixture;
    // In a real region an object is a box, and its shape is among the scenery.
    const isBoxAt = (/** @type {Fixture} */ { id, box }) =>
      id && !this.#state.frame.region.embedded && !Number.isNaN(entry(box, ground, camera.towards));
    return item ?? hit ?? scenery?.map.fixtures.find(isBoxAt);
  }

  /** @param {Pixel} at */
  #tapped(at) {
    const { camera } = this.view;
    const size = figurePixels(camera);
    const [nearest] = this.#figures
      .filter(({ person }) => !person.visitor)
      .map(({ person, feet }) => {
        const [left, top] = camera.project(feet);
        return { person, pixels: Math.hypot(left - at[0], top - size / 2 - at[1]) };
      })
      .sort((a, b) => a.pixels - b.pixels);
    const agent = nearest?.pixels < Math.max(16, 0.6 * size) ? nearest.person.name : undefined;
    this.#listener.tapped({ agent, thing: this.#thingAt(at) }, camera.groundAt(...at));
  }

  /**
   * Only the thing that is open under Things can be dragged, so that no pan or tap moves a house.
   * @param {Pixel} at
   * @returns {Drag | undefined}
   */
  #grabbed(at) {
    const { camera } = this.view;
    const thing = this.#chosenThing();
    const { mayDirect, frame } = this.#state;
    if (!thing || !mayDirect || !frame.region.embedded) return undefined;
    const start = camera.groundAt(...at);
    const isOnIt = !Number.isNaN(entry(thing.box, start, camera.towards));
    if (!isOnIt && this.#thingAt(at) !== thing) return undefined;
    return {
      move: (to) => {
        const [x, y] = camera.groundAt(...to);
        this.#dragged = [thing.box.x + x - start[0], thing.box.y + y - start[1], 0];
        this.view.repaint();
      },
      end: (dropped) => {
        if (dropped && this.#dragged) this.#listener.dropped(thing, this.#dragged);
        this.#dragged = undefined;
        this.view.repaint();
      },
    };
  }
}
