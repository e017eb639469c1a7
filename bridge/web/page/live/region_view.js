// The map and the panels of one region.

import { h } from "../common/dom.js";
import { ClassPanel } from "./class_panel.js";
import { LiveMap } from "./live_map.js";
import { Marking } from "./marking.js";
import { PeoplePanel } from "./people_panel.js";
import { Tabs } from "./tabs.js";
import { ThingsPanel } from "./things_panel.js";
import { TownPanel } from "./town_panel.js";
import { VisitPanel } from "./visit_panel.js";

/** @import { Point } from "../map/types.js" */
/** @import { Hit } from "./live_map.js" */
/** @import { Service } from "./service.js" */
/** @import { Panel, State } from "./state.js" */
/** @import { Frame } from "./types.js" */

export class RegionView {
  #versions = { map: "", mesh: "" };
  #service;
  #state;
  #map;
  #marking;
  #visit;
  /** @type {Record<string, Panel>} By the label of its tab. */
  #panels;

  /**
   * @param {Service} service
   * @param {State} state
   */
  constructor(service, state) {
    this.#service = service;
    this.#state = state;
    this.#map = new LiveMap(state, {
      tapped: (hit, ground) => this.#tapped(hit, ground),
      dropped: (thing, [x, y]) => things.move(thing, x, y),
    });
    this.#marking = new Marking(service);
    const things = new ThingsPanel(service, state, () => this.#map.things(), this.#marking.element);
    this.#visit = new VisitPanel(service, state, this.#map.view);
    this.#panels = {
      People: new PeoplePanel(service, state),
      Things: things,
      Visit: this.#visit,
      Town: new TownPanel(service, state),
      Class: new ClassPanel(service, state),
    };
    const tabs = new Tabs(this.#panels, (tab) => state.change({ tab }));
    this.element = h("main", {}, this.#map.view.element, h("aside", {}, tabs.element));
    state.watch(() => {
      this.#map.show();
      tabs.show(state.tab);
      this.#panels[state.tab].show();
    });
  }

  /** Shows the region as it is now. */
  async refresh() {
    const visitor = this.#state.visitor?.label ?? "";
    /** @type {Frame} */
    const frame = await this.#service.read("frame", { visitor });
    await this.#refreshMap(frame.mapVersion);
    this.#state.take(frame);
  }

  /** Brings the open panel up to date. */
  async refreshPanel() {
    if (!this.#state.hasFrame) return;
    await this.#panels[this.#state.tab].refresh?.();
    if (this.#map.wantsSpots || this.#state.tab === "Things") {
      await this.#marking.refresh();
      this.#map.setSpots(this.#marking.spots);
    }
  }

  /** @param {string} version */
  async #refreshMap(version) {
    if (this.#versions.map !== version) {
      this.#map.setMap(await this.#service.read("map"));
      this.#versions.map = version;
    }
    const wanted = this.#map.wantsMesh ? version : "";
    if (this.#versions.mesh === wanted) return;
    this.#map.setMesh(wanted ? await this.#service.read("mesh") : undefined);
    this.#versions.mesh = wanted;
  }

  /**
   * The open tab has the first claim on a tap.
   * @param {Hit} hit
   * @param {Point} ground
   */
  #tapped({ agent, thing }, ground) {
    const state = this.#state;
    if (state.tab === "Visit" && state.visitor) this.#visit.walkTo(ground);
    else if (state.tab === "Things" && thing) state.change({ thing: thing.name });
    else if (agent) state.change({ tab: "People", agent });
    else if (state.visitor) this.#visit.walkTo(ground);
    else if (thing) state.change({ tab: "Things", thing: thing.name });
  }
}
