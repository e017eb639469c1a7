// Feelings, ties, news, the date, scenes and town facts, on the page and in the report.

import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  MARKUP,
  PHONE,
  Service,
  assertFitsWidth,
  edit,
  open,
  scratchScenario,
  screenshot,
  until,
} from "./harness.js";
import {
  browser,
  buttonNamed,
  entry,
  isTold,
  openPaused,
  press,
  sees,
  tab,
} from "./live_harness.js";
import { assertAllInView, part, simulate } from "./report_harness.js";

/** @import { TestContext } from "node:test" */

/**
 * The green, with a calendar, rain, a tie, and a scene in which Bob insults Ann.
 * @param {TestContext} t
 */
function sociableGreen(t) {
  const folder = scratchScenario(t);
  edit(join(folder, "scenario.toml"), "[roles.villager]", '[roles.villager]\nidle = "Rest()"');
  appendFileSync(join(folder, "green.pdl"), "action Rest() { plan { wait 60 } }\n");
  appendFileSync(
    join(folder, "scenario.toml"),
    `
[calendar]
weekdays = ["Monday", "Tuesday"]
months = { Frost = 30 }
starts = { weekday = "Tuesday", month = "Frost", day = 24 }
feasts.market_day = { weekday = "Tuesday" }

[signals]
rain = {}

[tie_kinds]
cousin = { liking = 6 }

[ties]
Ann = { Bob = "cousin" }

[news.insult]
for_whom = -8
praise = -8
tell = "[who] insulted [whom]"

[society]
talk.during = ["Rest"]

[conversations.gossip]
when = "HasNews([a], [b])"
turns = [{ a = "Listen: [news]." }]
`,
  );
  writeFileSync(
    join(folder, "scenes.toml"),
    `
[scenes.quarrel]
title = ${JSON.stringify(`The quarrel ${MARKUP}`)}
at = ["17:30"]
place = "green"
roles = { rude = "Bob", hurt = "Ann" }
steps = [{ who = "rude", to = "hurt", say = "Fool!", deed = "insult" }]
`,
  );
  return [folder, "--embedded"];
}

/**
 * @param {Service} service
 * @param {string} agent
 * @param {(agent: any) => unknown} holds
 */
const stepUntil = (service, agent, holds) =>
  until(`it holds for ${agent}`, async () => {
    await service.call("Director/Step", { seconds: 5 });
    return holds(await service.call("Inspector/GetAgent", { name: agent }));
  });

test("a director starts a scene, and sees what it makes an agent feel", async (t) => {
  const { service, page } = await openPaused(t, {}, sociableGreen(t));
  await page.getByRole("banner").getByText("Tuesday, 24 Frost · market day").waitFor();
  await entry(page, "Ann").click();
  await tab(page, "Social");
  await sees(page, "Ties", /^\+6\.0Bob cousin$/);

  await tab(page, "Town");
  await sees(page, "Scenes", `The quarrel ${MARKUP}`);
  await sees(page, "Scenes", "17:30");
  await press(page, "Start now");
  await sees(page, "Scenes", /(Gathering|Playing): .*Ann/);
  assert.equal(await buttonNamed(page, "Start now").isVisible(), false);

  await stepUntil(service, "Ann", ({ feelings }) => feelings.length > 0);
  await tab(page, "People");
  await sees(page, "Feelings", /anger · Bob\s*Bob insulted Ann/);
  await sees(page, "Feelings", /^−\d\.\dMood$/);
  await sees(page, "Ties", /^\+[0-5]\.\dBob cousin$/);
  await sees(page, "News", "Bob insulted Ann at first hand");
  await screenshot(page, "social");
});

test("news that a director starts is passed on, with its source, as text", async (t) => {
  const { service, page } = await openPaused(t, {}, sociableGreen(t));
  await entry(page, "Bob").click();
  await tab(page, "Social");
  await page.getByLabel("News to start here").fill("a <b>ship</b> has come");
  await press(page, "Tell");
  await sees(page, "News", "a <b>ship</b> has come at first hand");
  await stepUntil(service, "Ann", ({ news }) => news.length > 0);
  await press(page, "‹ All people");
  await entry(page, "Ann").click();
  await sees(page, "News", "a <b>ship</b> has come told by Bob");
});

test("a director sets and clears a town fact, and a reader only sees it", async (t) => {
  const { service, page } = await openPaused(t, PHONE, sociableGreen(t));
  const truthOf = async (expression) =>
    (await service.call("Inspector/Query", { expression })).value;
  await tab(page, "Town");
  await press(page, "Set");
  await sees(page, "Town facts", "rain() is set");
  assert.equal(await truthOf("rain()"), "True");
  await press(page, "Clear");
  await sees(page, "Town facts", "rain() is clear");
  assert.notEqual(await truthOf("rain()"), "True");
  await page.getByLabel("Another fact").fill("Dry(old_well)");
  await press(page, "Set it");
  await sees(page, "Town facts", "Dry(old_well) is set");
  await isTold(page, "but nothing in the scenario reads");
  await page.getByLabel("Another fact").fill("Dry(");
  await press(page, "Set it");
  await isTold(page, /expected/i);
  await assertFitsWidth(page);

  const token = "reader-0123456789abcdef";
  const tokens = ["--reader-token", token, "--director-token", "director-0123456789abcdef"];
  const guarded = await Service.start(t, ...sociableGreen(t), ...tokens);
  const reader = await open(t, browser, `${guarded.url}#token=${token}`);
  await tab(reader, "Town");
  await sees(reader, "Town facts", "rain() is clear");
  assert.equal(
    await reader
      .getByRole("tabpanel", { name: "Town" })
      .locator(":is(button, input):visible")
      .count(),
    0,
  );
});

test("the Agora's report draws its ties, and news as its events tell it", async (t) => {
  const { url, events } = simulate(
    "scenarios/agora",
    scratchScenario(t),
    "--days",
    "1",
    "--seeds",
    "0",
  );
  const page = await open(t, browser, url);
  const ties = part(page, "Ties");
  await ties.screenshot({ path: "build/page/ties.png" });
  const titles = () => ties.locator("path title").allTextContents();
  const last = await titles();
  await ties.getByLabel("Show").selectOption("At the start");
  assert.match(
    (await titles()).join("\n"),
    /^Myrto to Kleon \(husband[^)]*\): \+\d\.\d\. Kleon to Myrto \(wife/m,
  );
  assert.notDeepEqual(await titles(), last);

  /** @type {Map<string, Map<string, string>>} By event, then by who learned of it: the teller. */
  const chains = new Map();
  for (const { kind, about, agent, reason } of events) {
    if (kind !== "saw" && kind !== "heard") continue;
    const chain = chains.get(about) ?? new Map();
    chains.set(about, chain.has(agent) ? chain : chain.set(agent, reason));
  }
  const tellings = (chain) => [...chain.values()].filter(Boolean).length;
  const [best] = [...chains.values()].sort((a, b) => tellings(b) - tellings(a));
  const news = part(page, "News");
  await news.screenshot({ path: "build/page/news.png" });
  const drawn = await news.locator("circle title").allTextContents();
  assert.deepEqual(
    drawn.map((title) => title.replace(/ on day \d+, \d\d:\d\d$/, "")),
    [...best].map(
      ([who, from]) => `${who} ${from ? `heard it from ${from}` : "knew it at first hand"}`,
    ),
  );
  assert.equal(await news.locator(".tells").count(), tellings(best));
  assert.ok(tellings(best) > 3);

  await page.setViewportSize(PHONE.viewport);
  await assertAllInView(page);
});
