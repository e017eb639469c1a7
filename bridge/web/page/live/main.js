// The live page: keeps in touch with the service, and says so when it cannot.

import { field, form, h, show } from "../common/dom.js";
import { Header } from "./header.js";
import { notice } from "./notice.js";
import { RegionView } from "./region_view.js";
import { Refusal, Service, isRefusal, poll } from "./service.js";
import { State } from "./state.js";

/** @import { Frame } from "./types.js" */

const FRAME_MS = 250;
const PANEL_MS = 500;
const REGIONS_MS = 5000;

const service = new Service();
const state = new State();
const header = new Header(service, state, (region) =>
  location.assign(`?${new URLSearchParams({ region })}`),
);
const view = new RegionView(service, state);
const banner = h("div", { class: "banner", role: "alert" });
const token = h("input", { type: "password", required: true, autocomplete: "off" });
const tokenForm = form("Open", pasteToken, field("Token", token));

/** False until the regions and the token's rights are known, and after any failure. */
let connected = false;

/** @param {string} text */
function useToken(text) {
  service.token = text;
  connected = false;
}

/** The whole link does as well as the token in it. */
function pasteToken() {
  useToken(token.value.trim().replace(/^.*#token=/, ""));
  token.value = "";
  show(banner, h("p", {}, "Trying that token…"));
}

function readLink() {
  if (service.readLink()) connected = false;
}

async function findRegions() {
  const regions = await service.listRegions();
  const wanted = new URLSearchParams(location.search).get("region") ?? service.region;
  const found = regions.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  service.region = (found ?? regions.at(0))?.name ?? "";
  header.listRegions(regions, service.region);
}

/** @param {Frame} frame */
function warnAbout({ region: { linked, scenarioError }, warnings }) {
  /** @type {(heading: string, lines: string) => Node | ""} */
  const mistakes = (heading, lines) =>
    lines && h("div", {}, h("p", {}, heading), h("pre", { tabindex: 0 }, lines));
  show(
    banner,
    !linked && h("p", {}, "The region is away. Its time stands still until it links again."),
    mistakes(
      "The scenario's files have a mistake, so the last good version runs on.",
      scenarioError,
    ),
    mistakes("The scenario runs, but something in it will not work.", warnings.join("\n")),
  );
}

async function refresh() {
  if (!connected) {
    await findRegions();
    if (!service.region) {
      tokenForm.hidden = true;
      return show(banner, h("p", {}, "No region has linked yet. It will show here when it does."));
    }
    state.mayDirect = await service.mayDirect();
    connected = true;
  }
  await view.refresh();
  warnAbout(state.frame);
  tokenForm.hidden = true;
  const { classList } = document.body;
  classList.add("has-region");
  classList.toggle("may-direct", state.mayDirect);
  classList.toggle("is-embedded", state.frame.region.embedded);
}

/** @param {unknown} error */
function complain(error) {
  connected = false;
  const refused = isRefusal(error, "UNAUTHENTICATED") || isRefusal(error, "PERMISSION_DENIED");
  tokenForm.hidden = !refused;
  const trouble = error instanceof Refusal ? error.message : "The service does not answer.";
  let cause = "This service needs a reader's or a director's token.";
  if (service.token && isRefusal(error, "UNAUTHENTICATED")) {
    cause = "This service does not know that token.";
  }
  const advice = "Open the link that “agora token” prints, or paste the token here.";
  show(banner, h("p", {}, refused ? `${cause} ${advice}` : `${trouble} Trying again…`));
}

tokenForm.hidden = true;
document.body.append(header.element, banner, tokenForm, view.element, notice);
addEventListener("hashchange", readLink);
readLink();
poll(FRAME_MS, refresh, complain);
poll(PANEL_MS, async () => (connected ? view.refreshPanel() : undefined));
poll(REGIONS_MS, async () => (connected ? findRegions() : undefined));
