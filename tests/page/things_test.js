// Moving and removing things on the live page, and keeping or undoing that.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { scratchScenario, screenshot, until } from "./harness.js";
import {
  buttonNamed,
  entry,
  isTold,
  openPaused,
  pixelOf,
  press,
  sees,
  settle,
  tab,
} from "./live_harness.js";

/** @import { Page } from "playwright-core" */
/** @import { Service } from "./harness.js" */

const WELL = { x: 46, y: 20 };

/** @type {(service: Service, name: string) => Promise<{x: number, y: number, z: number} | undefined>} */
const placeOf = async (service, name) => (await service.entity((e) => e.name === name))?.position;

/**
 * @param {Page} page
 * @param {string} east
 */
async function moveWell(page, east) {
  await tab(page, "Things");
  await entry(page, "well").click();
  await page.getByLabel("East").fill(east);
  await press(page, "Move");
  await sees(page, "Changes", "Moved: well.");
}

test("a thing is dragged only under Things, and Escape lets go of it", async (t) => {
  const { service, page } = await openPaused(t);
  const [left, top] = await pixelOf(page, WELL, 0.5);
  await page.mouse.click(left, top);
  await page.getByLabel("East").waitFor();
  await page.mouse.down();
  await page.mouse.move(left - 80, top, { steps: 3 });
  await page.keyboard.press("Escape");
  await page.mouse.up();

  await tab(page, "Visit");
  await press(page, "Walk in");
  await page.getByLabel("Your words").waitFor();
  await page.mouse.move(left, top);
  await page.mouse.down();
  await page.mouse.move(left + 6, top);
  await page.mouse.up();
  await settle(page);
  assert.equal((await placeOf(service, "old_well")).x, WELL.x);
});

test("a removal is undone with what stood on the thing, and so is a move", async (t) => {
  const folder = scratchScenario(t);
  appendFileSync(
    join(folder, "world.toml"),
    '[objects.cup]\nkind = "cup"\nat = [46, 20, 1]\nsize = [0.1, 0.1, 0.1]\nportable = true\n',
  );
  const { service, page } = await openPaused(t, {}, [folder, "--embedded"]);
  const mesh = async () => (await (await fetch(`${service.url}page/mesh`)).json()).polygons;
  const [cup, polygons] = [await placeOf(service, "cup"), await mesh()];
  await moveWell(page, "40");
  await press(page, "Remove");
  await sees(page, "Changes", "Removed: well.");
  assert.ok((await placeOf(service, "cup")).z < cup.z - 0.9);
  assert.ok((await buttonNamed(page, "Undo").boundingBox()).y < 200);
  await screenshot(page, "things");

  await press(page, "Undo");
  await sees(page, "Changes", "Moved: well.");
  assert.deepEqual(await placeOf(service, "cup"), { ...cup, x: 40 });
  await press(page, "Undo");
  await buttonNamed(page, "Undo").waitFor({ state: "hidden" });
  assert.deepEqual(await placeOf(service, "cup"), cup);
  assert.equal((await placeOf(service, "old_well")).x, WELL.x);
  assert.deepEqual(await mesh(), polygons);
  assert.equal(await buttonNamed(page, "Keep in world.toml").isVisible(), false);
});

test("a restart says that it undid a move, and one that was kept outlasts it", async (t) => {
  const folder = scratchScenario(t);
  const file = join(folder, "world.toml");
  const written = readFileSync(file, "utf8");
  const { service, page } = await openPaused(t, {}, [folder, "--embedded"]);
  const restart = () => service.kill().then(() => service.run());
  await moveWell(page, "40");
  await sees(page, "Changes", "a reload or a restart puts back: well");
  await restart();
  await isTold(page, "The service has restarted");
  await until(
    "the field follows",
    async () => (await page.getByLabel("East").inputValue()) === "46.0",
  );

  await press(page, "‹ All things");
  await moveWell(page, "41.5");
  await press(page, "Keep in world.toml");
  await isTold(page, "Kept in world.toml");
  assert.equal(readFileSync(file, "utf8"), written.replace("[46, 20]", "[41.5, 20]"));
  await buttonNamed(page, "Keep in world.toml").waitFor({ state: "hidden" });
  await restart();
  assert.equal((await placeOf(service, "old_well")).x, 41.5);
});
