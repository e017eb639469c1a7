// A visitor's page: one pupil's walk through the embedded town.

import { button, field, form, h, show } from "../common/dom.js";
import { attempt, notice } from "../live/notice.js";
import { Refusal, Service, isRefusal, poll } from "../live/service.js";
import { State } from "../live/state.js";
import { BagPanel, QuestPanel, TalkPanel } from "./panels.js";
import { Pupil } from "./pupil.js";
import { Walk } from "./walk.js";

const FRAME_MS = 300;
const LOOK_MS = 700;

const service = new Service("visit");
const state = new State();
const pupil = new Pupil(service, state);
const walk = new Walk(pupil, state);
const panels = [new TalkPanel(pupil, state, walk), new QuestPanel(pupil), new BagPanel(pupil)];

const title = h("h1", { class: "title" }, "Agora");
const who = h("div", { class: "row" });
const leave = button("Leave", () => attempt(() => pupil.leave()));
const banner = h("div", { class: "banner", role: "alert" });
const name = h("input", { required: true, maxlength: 40, autocomplete: "off" });
const door = form(
  "Walk in",
  () => attempt(() => pupil.enter(name.value.trim())),
  field("Your first name", name),
);
let mapVersion = "";

async function refresh() {
  const frame = await service.read("frame");
  if (frame.mapVersion !== mapVersion) walk.map.setMap(await service.read("map"));
  mapVersion = frame.mapVersion;
  pupil.see(frame);
  document.title = frame.region.scenario;
  show(title, frame.region.scenario);
  show(banner, frame.region.paused && h("p", {}, "Your teacher has paused the town."));
}

/** @param {unknown} error */
function complain(error) {
  const refused = isRefusal(error, "UNAUTHENTICATED") || isRefusal(error, "PERMISSION_DENIED");
  const trouble = error instanceof Refusal ? error.message : "The town does not answer.";
  const advice = "Ask your teacher for the link to this page, and open that.";
  show(banner, h("p", {}, refused ? advice : `${trouble} Trying again…`));
}

state.watch(() => {
  document.body.classList.toggle("has-region", state.visitor !== undefined);
  door.hidden = state.visitor !== undefined;
  who.hidden = !state.visitor;
  show(/** @type {Element} */ (who.firstElementChild), state.visitor?.label);
  walk.show();
  for (const panel of panels) panel.show();
});

door.hidden = who.hidden = true;
who.append(h("bdi"), leave);
document.body.append(
  h("header", {}, title, who),
  banner,
  door,
  h("main", {}, walk.map.view.element, h("aside", {}, ...panels.map(({ element }) => element))),
  notice,
);
addEventListener("hashchange", () => service.readLink());
service.readLink();
poll(FRAME_MS, refresh, complain);
poll(LOOK_MS, () => pupil.look());
