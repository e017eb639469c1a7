// The live page shows what holds in the service now, in a teacher's words.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { Service, edit, open, scratchScenario, screenshot, until } from "./harness.js";
import {
  GREEN,
  browser,
  entry,
  isTold,
  openPaused,
  press,
  resume,
  sees,
  settle,
  tab,
} from "./live_harness.js";

/** @import { Locator, Page } from "playwright-core" */

/** @type {(control: Locator, value: string) => Promise<unknown>} */
const holds = (control, value) =>
  until(`a control shows ${value}`, async () => (await control.inputValue()) === value);

/**
 * @param {Page} page
 * @param {string} goal
 */
async function assign(page, goal) {
  await page.getByLabel("Goal", { exact: true }).fill(goal);
  await press(page, "Assign");
}

test("the speed is the true one after a restart, even with the focus", async (t) => {
  const { service, page } = await openPaused(t);
  const speed = page.getByLabel("Speed");
  await speed.focus();
  await speed.selectOption("20");
  await until("it is set", async () => (await service.region()).speed === 20);
  await service.kill();
  await service.run();
  await holds(speed, "0.01");
});

test("the opening hours in force are shown, and refused as times", async (t) => {
  const { page } = await openPaused(t);
  await tab(page, "Class");
  await page.getByLabel("Opens").fill("09:20");
  await page.getByLabel("Closes").fill("16:20");
  await settle(page);
  await press(page, "Hold");
  await isTold(page, "The clock is held");
  await page.reload();
  await tab(page, "Class");
  await holds(page.getByLabel("Opens"), "09:20");
  await holds(page.getByLabel("Closes"), "16:20");
  await page.getByLabel("Hour").fill("18:00");
  await press(page, "Set the hour");
  await isTold(page, /^The hour is outside the opening hours, from 09:20 up to 16:20\.$/);
});

test("a need has one scale, and every time is on the town's clock", async (t) => {
  const { service, page } = await openPaused(t);
  await entry(page, "Bob").click();
  // His water falls by 5% an hour, and presses at 50%.
  await sees(page, "Goal queue", "in 10 h");
  await service.call("Director/SetReserve", { agent: "Bob", reserve: "water", fraction: 0.05 });
  await service.call("Director/Step", { seconds: 2 });
  await sees(page, "Needs", /urgent\s*water 5% full/);
  await tab(page, "Why");
  await sees(page, "Why", "thirst is urgent (water 5% full)");
  await tab(page, "Life");
  await sees(page, "Recent events", "thirst is urgent (water 5% full)");
  await sees(page, "Recent events", "12 s ago");
  assert.doesNotMatch(await page.locator(".agent").textContent(), /0\.95/);
});

test("an edit that goes live with a warning shows it, until it is mended", async (t) => {
  const folder = scratchScenario(t);
  const { page } = await openPaused(t, {}, [folder, "--embedded", "--watch"]);
  const warning = page.getByRole("alert").getByText(/green\.pdl:\d+.*did you mean `rim`/);
  edit(join(folder, "green.pdl"), "at rim", "at rimm");
  await warning.waitFor();
  edit(join(folder, "green.pdl"), "at rimm", "at rim");
  await warning.waitFor({ state: "detached" });
});

test("a misspelt goal is refused, and an assigned one can be cancelled", async (t) => {
  const { service, page } = await openPaused(t);
  await entry(page, "Bob").click();
  await tab(page, "Talk");
  await assign(page, "Drink(old_wlel)");
  await isTold(page, /^The region has nothing called “old_wlel”; did you mean “old_well”\?$/);
  await assign(page, "Snig()");
  await isTold(page, /^The scenario has no task or action “Snig”; did you mean “Sing”\?$/);

  const rows = page.getByRole("list", { name: "Assigned goals" }).getByRole("listitem");
  for (const goal of ["Drink(jug)", "Fetch(jug)", "Sing()"]) {
    await assign(page, goal);
    await rows.getByText(goal).waitFor();
  }
  await service.call("Director/Step", { seconds: 20 });
  await screenshot(page, "assigned");
  for (const goal of ["Fetch(jug)", "Drink(jug)"]) {
    await rows.filter({ hasText: goal }).getByRole("button").click();
    await rows.getByText(goal).waitFor({ state: "detached" });
  }
  await service.call("Director/Step", { seconds: 2 });
  await tab(page, "Visit");
  await sees(page, "Heard in the region", "La la la.");
});

test("Why lists the methods that were not tried, and drops an outdated Try", async (t) => {
  const folder = scratchScenario(t);
  const pdl = join(folder, "green.pdl");
  edit(
    pdl,
    "action Sing",
    `task Play() {
  method often weight 1000000 { do Sing() }
  method seldom weight 0.000001 { do Sing() }
  method otherwise { do Sing() }
}
action Sing`,
  );
  const { service, page } = await openPaused(t, {}, [folder, "--embedded"]);
  await entry(page, "Bob").click();
  await tab(page, "Why");
  await page.getByLabel("How would it plan").fill("Play()");
  await press(page, "Try");
  await sees(page, "Why", "by often");
  assert.deepEqual(await page.locator(".untried p").allInnerTexts(), [
    "is not tried, since often was drawn first",
    "is not tried, since often comes first",
  ]);
  await screenshot(page, "why");
  await service.call("Director/Reload");
  await page.getByText("by often").waitFor({ state: "detached" });
});

test("Earlier never goes forward, though the service drops old decisions", async (t) => {
  const { service, page } = await openPaused(t);
  const decide = async (count) => {
    for (let i = 0; i < count; ++i) {
      await service.call("Director/AssignGoal", { agent: "Bob", goal: "Sing()" });
      await service.call("Director/Step", { seconds: 20 });
    }
    await settle(page);
  };
  await entry(page, "Bob").click();
  await tab(page, "Why");
  await decide(3);
  const when = page.getByRole("region", { name: "Why" }).getByText(/^Day 1/);
  await when.getByText("08:04 (latest)").waitFor();
  await page.getByText("‹ Earlier").click();
  assert.equal(await when.innerText(), "Day 1, 08:02");
  await decide(14);
  await page.getByText("‹ Earlier").dispatchEvent("click");
  assert.equal(await when.innerText(), "Day 1, 08:02");
  await page.getByText("Later ›").click();
  assert.equal(await when.innerText(), "Day 1, 08:10");
});

test("a wrong token is called so, and a pasted link opens the page", async (t) => {
  const token = "reader-0123456789abcdef";
  const flags = ["--reader-token", token, "--director-token", "director-0123456789abcdef"];
  const pupils = "visitor-0123456789abcdef";
  const service = await Service.start(t, ...GREEN, ...flags, "--visitor-token", pupils);
  const page = await open(t, browser, service.url);
  await page.getByLabel("Token").fill("räder");
  await press(page, "Open");
  await page.getByRole("alert").getByText("does not know that token").waitFor();
  await page.getByLabel("Token").fill(pupils);
  await press(page, "Open");
  await page.getByRole("alert").getByText("needs a reader's or a director's").waitFor();
  await page.getByLabel("Token").fill(`${service.url}#token=${token}`);
  await press(page, "Open");
  await entry(page, "Ann").waitFor();
});

test("under Follow, slow scenery is painted anew and not slid out of view", async (t) => {
  const { service, page } = await openPaused(t);
  await page.evaluate(async () => {
    const { Scenery } = await import("./map/scenery.js");
    const { paint } = Scenery.prototype;
    Scenery.prototype.paint = function (...parameters) {
      for (const end = performance.now() + 40; performance.now() < end;);
      paint.apply(this, parameters);
      window.paintings++;
    };
  });
  for (let i = 0; i < 4; ++i) await press(page, "Zoom in");
  await entry(page, "Ann").click();
  await press(page, "Follow");
  await settle(page);
  await page.evaluate(() => {
    const scenery = document.querySelector("canvas");
    Object.assign(window, { paintings: 0, slid: false });
    const watch = () => (window.slid ||= scenery.style.transform !== "");
    new MutationObserver(watch).observe(scenery, { attributes: true });
  });
  for (let i = 0; i < 60; ++i) {
    await service.call("Director/AssignGoal", { agent: "Ann", goal: "Drink(old_well)" });
  }
  await resume(service, 100);
  await until("the camera has jumped", () => page.evaluate(() => window.paintings > 4));
  assert.equal(await page.evaluate(() => window.slid), false);
});
