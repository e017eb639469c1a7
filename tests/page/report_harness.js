// Makes a report and looks at it, for its tests.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { PROGRAM, assertFitsWidth } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */

/**
 * @param {string} scenario
 * @param {string} folder Gets the report and the events.
 * @param {string[]} flags
 */
export function simulate(scenario, folder, ...flags) {
  const [report, events] = [join(folder, "report.html"), join(folder, "events.jsonl")];
  const result = spawnSync(
    PROGRAM,
    ["simulate", scenario, "--report", report, "--events", events, ...flags],
    { encoding: "utf8" },
  );
  assert.ok(existsSync(report), result.stderr);
  const lines = readFileSync(events, "utf8").trim().split("\n");
  return {
    ...result,
    url: pathToFileURL(report).href,
    events: lines.map((line) => JSON.parse(line)),
  };
}

/** @type {(page: Page, name: string) => Locator} */
export const part = (page, name) => page.getByRole("region", { name, exact: true });

/**
 * Nothing reaches past the screen's edge, is cut off, or must be scrolled sideways.
 * @param {Page} page
 */
export async function assertAllInView(page) {
  await page.evaluate(() => document.querySelectorAll("details").forEach((d) => (d.open = true)));
  await assertFitsWidth(page);
  const hidden = await page.evaluate(() =>
    [...document.querySelectorAll("body *:not(.map *)")]
      .filter((element) => {
        const { left, right } = element.getBoundingClientRect();
        const frame = (element.ownerSVGElement ?? document.body).getBoundingClientRect();
        const isCut =
          getComputedStyle(element).overflowX !== "visible" &&
          element.scrollWidth > element.clientWidth + 1;
        return right > left && (isCut || left < frame.left - 1 || right > frame.right + 1);
      })
      .map((element) => element.textContent.slice(0, 60)),
  );
  assert.deepEqual(hidden, []);
}
