// Walking about and talking on the live page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { screenshot, until } from "./harness.js";
import {
  buttonNamed,
  entry,
  isTold,
  openPaused,
  pixelOf,
  press,
  resume,
  sees,
  settle,
  tab,
} from "./live_harness.js";

/** @import { Page } from "playwright-core" */
/** @import { Service } from "./harness.js" */

/** @type {(service: Service) => Promise<{position: {x: number, y: number}}[]>} */
const visitors = async (service) =>
  (await service.call("Inspector/ListEntities")).entities.filter(
    ({ type }) => type === "ENTITY_TYPE_VISITOR",
  );

/** @param {Page} page */
async function walkIn(page) {
  await tab(page, "Visit");
  await press(page, "Walk in");
  await page.getByLabel("Your words").waitFor();
}

/**
 * @param {Page} page
 * @param {string} agent
 */
async function openTalk(page, agent) {
  await entry(page, agent).click();
  await tab(page, "Talk");
}

/**
 * Each song is a line that is heard.
 * @param {Service} service
 * @param {string[]} agents
 */
async function sing(service, agents) {
  for (const agent of agents) await service.call("Director/AssignGoal", { agent, goal: "Sing()" });
  await service.call("Director/Step", { seconds: 5 * agents.length });
}

test("Heard shows its newest lines, though they came while it was closed", async (t) => {
  const { service, page } = await openPaused(t);
  await sing(service, Array(30).fill("Bob"));
  await settle(page);
  await tab(page, "Visit");
  const heard = page.getByRole("log", { name: "Heard" });
  const [frame, first, last] = await Promise.all(
    [heard, heard.locator("p").first(), heard.locator("p").last()].map((e) => e.boundingBox()),
  );
  assert.ok(first.y < frame.y, "there are more lines than fit");
  assert.ok(last.y + last.height < frame.y + frame.height + 1);
});

test("a double click walks in, says and assigns once", async (t) => {
  const { service, page } = await openPaused(t);
  // The second click comes before the answer to the first, or after it.
  const clickTwice = async (name, delay) => {
    const { x, y, width, height } = await buttonNamed(page, name).boundingBox();
    await page.mouse.dblclick(x + width / 2, y + height / 2, { delay });
    await settle(page);
  };
  await openTalk(page, "Bob");
  for (const [index, delay] of [0, 150].entries()) {
    await page.getByLabel("Your line").fill("Hello");
    await clickTwice("Say", delay);
    assert.equal(await page.getByText("Good day.").count(), index + 1);
    await page.getByLabel("Goal", { exact: true }).fill("Sing()");
    await clickTwice("Assign", delay);
    const { goal, goalQueue } = await service.call("Inspector/GetAgent", { name: "Bob" });
    const songs = [{ goal }, ...goalQueue].filter((queued) => queued.goal === "Sing()");
    assert.equal(songs.length, index + 1);
  }
  await tab(page, "Visit");
  await clickTwice("Walk in", 150);
  assert.equal((await visitors(service)).length, 1);
});

test("a tap beside someone walks there, and a reply is listed below its line", async (t) => {
  const { service, page } = await openPaused(t);
  await resume(service, 5);
  await walkIn(page);
  const { position } = await service.call("Inspector/GetAgent", { name: "Bob" });
  const beside = { x: position.x + 0.5, y: position.y + 0.6 };
  await page.mouse.click(...(await pixelOf(page, beside)));
  await until("she is with Bob", async () => {
    const [{ position: at }] = await visitors(service);
    return Math.hypot(at.x - beside.x, at.y - beside.y) < 0.5;
  });

  const lines = page.getByRole("log", { name: "Heard" }).locator("p");
  for (const count of [2, 4]) {
    await page.getByLabel("Your words").fill("Bob, hello");
    await press(page, "Say aloud");
    await lines.nth(count - 1).waitFor();
  }
  const exchange = ["Guest Bob, hello", "Bob Good day."];
  assert.deepEqual(await lines.allInnerTexts(), [...exchange, ...exchange]);
  await screenshot(page, "visit");
});

test("a line in a paused town is not shown as heard, and can be said again", async (t) => {
  const { page } = await openPaused(t);
  await walkIn(page);
  await sees(page, "Walk about", "Press Resume");
  await page.getByLabel("Your words").fill("Hello");
  await press(page, "Say aloud");
  await isTold(page, "No one heard that");
  await settle(page);
  assert.equal(await page.getByRole("log", { name: "Heard" }).innerText(), "");
  await press(page, "Resume");
  await page.getByText("Press Resume").waitFor({ state: "hidden" });
  await press(page, "Say aloud");
  await sees(page, "Heard in the region", "Hello");
});

test("bubbles name their speakers, and stay on the map at its top", async (t) => {
  const { service, page } = await openPaused(t);
  const { position } = await service.call("Inspector/GetAgent", { name: "Bob" });
  await service.call("Director/SpawnAgent", {
    name: "Cy",
    position: { ...position, x: position.x + 1 },
  });
  await service.call("Director/Step", { seconds: 2 });
  const map = await page.locator(".map").boundingBox();
  const [, top] = await pixelOf(page, position);
  await page.mouse.move(500, 600);
  await page.mouse.down();
  await page.mouse.move(500, 600 - (top - map.y) + 40, { steps: 2 });
  await page.mouse.up();
  await sing(service, ["Bob", "Cy"]);

  const bubbles = page.locator(".bubbles p:visible");
  await bubbles.nth(1).waitFor();
  assert.deepEqual((await bubbles.allInnerTexts()).sort(), ["Bob La la la.", "Cy La la la."]);
  const [a, b] = await Promise.all([0, 1].map((i) => bubbles.nth(i).boundingBox()));
  assert.ok(Math.min(a.y, b.y) >= map.y);
  assert.ok(Math.abs(a.y - b.y) >= a.height, "one covers the other");
});

test("a talk outlasts a look at someone else and Escape, but not a fresh visit", async (t) => {
  const { service, page } = await openPaused(t);
  await openTalk(page, "Ann");
  await page.getByLabel("Your line").fill("Hello");
  await press(page, "Say");
  await sees(page, "Talk", "Good day.");
  await page.getByLabel("Your line").press("Escape");
  await press(page, "‹ All people");
  await openTalk(page, "Bob");
  await page.getByLabel("Your line").waitFor();
  assert.equal(await page.getByText("Good day.").count(), 0);
  await press(page, "‹ All people");
  await openTalk(page, "Ann");
  await sees(page, "Talk", "Good day.");

  await service.call("Director/StartFreshVisit");
  await page.getByText("Good day.").waitFor({ state: "detached" });
});
