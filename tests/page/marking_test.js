// The spots on the map, and the lists of mistakes and lacks.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { MARKUP, edit, scratchScenario, screenshot, until } from "./harness.js";
import { PEOPLE, openPaused, press, sees, tab } from "./live_harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, colour: number[]) => Promise<boolean>} */
const isPainted = (page, colour) =>
  page
    .locator("canvas")
    .nth(PEOPLE)
    .evaluate((canvas, [red, green, blue]) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy.drawImage(canvas, 0, 0);
      const pixels = copy.getImageData(0, 0, canvas.width, canvas.height).data;
      return new Uint32Array(pixels.buffer).includes(
        ((255 << 24) | (blue << 16) | (green << 8) | red) >>> 0,
      );
    }, colour);

test("spots show in green and red, and Things says what is wrong and lacking", async (t) => {
  const [RED, GREEN] = [
    [0xe0, 0x24, 0x24],
    [0x2f, 0xb3, 0x44],
  ];
  const folder = scratchScenario(t);
  appendFileSync(
    join(folder, "world.toml"),
    `\n[objects.perch]\nkind = "perch"\ndisplay_name = ${JSON.stringify(MARKUP)}
     at = [30, 20]\nsize = [1, 1, 1]\nstand_at.top = [[2, 0, 3]]\n`,
  );
  edit(join(folder, "scenario.toml"), 'bot = "villager"', 'bot = "villager"\nidle = "Dig()"');
  appendFileSync(
    join(folder, "green.pdl"),
    "\ntask Dig() { method in_a_pit { when Kind([pit], clay_pit) } }\n",
  );
  const { page } = await openPaused(t, {}, [folder, "--embedded"]);
  assert.equal(await isPainted(page, RED), false);

  await press(page, "Spots");
  await until("a red spot shows", () => isPainted(page, RED));
  assert.equal(await isPainted(page, GREEN), true);
  await tab(page, "Things");
  await sees(page, "Mistakes in the marking", MARKUP);
  await sees(page, "Mistakes in the marking", "its spot top is 3.0 m in the air");
  await sees(page, "Still lacking", "everyone needs a clay_pit");
  await screenshot(page, "marking");

  await press(page, "Spots");
  await until("the spots are gone", async () => !(await isPainted(page, RED)));
});
