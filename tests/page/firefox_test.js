// The live page and a report from disk, in Firefox. Playwright drives only a
// Firefox of its own making, so this uses Puppeteer.

import assert from "node:assert/strict";
import { execFileSync, execSync } from "node:child_process";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

import { PROGRAM, Service, countColours, scratchScenario, screenshot, until } from "./harness.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "puppeteer-core" */

const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? execSync("command -v firefox-esr").toString().trim(),
  defaultViewport: { width: 1280, height: 760 },
  // It would otherwise call its makers as it starts.
  extraPrefsFirefox: { "network.dns.disabled": true },
  timeout: 120_000,
});
after(() => browser.close());

/**
 * The test fails if the page throws.
 * @param {TestContext} t
 * @param {string} url
 */
async function open(t, url) {
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** @type {(page: Page, text: string) => Promise<unknown>} */
const sees = (page, text) =>
  until(`${text} shows`, () => page.evaluate((t) => document.body.innerText.includes(t), text));

/** @type {(page: Page, label: string) => Promise<void>} */
async function press(page, label) {
  await sees(page, label);
  await page.click(`::-p-xpath(//button[starts-with(., "${label}")])`);
}

/** @type {(page: Page, selector: string) => Promise<unknown>} */
const isPainted = (page, selector) =>
  until("the map is painted", async () => (await countColours(await page.$(selector))) > 50);

test("the live page draws a town, shows an agent, and takes a visitor", async (t) => {
  const service = await Service.start(t, "tests/page/green", "--embedded");
  const page = await open(t, service.url);
  await press(page, "Bob");
  await sees(page, "% full");
  await isPainted(page, "canvas");
  await press(page, "Visit");
  await press(page, "Walk in");
  await sees(page, "Your words");
  await page.keyboard.type("Bob, hello\n");
  await sees(page, "Guest Bob, hello");
  await screenshot(page, "firefox");
});

test("a report opens from disk", async (t) => {
  const report = join(scratchScenario(t), "report.html");
  execFileSync(PROGRAM, ["simulate", "scenarios/mill", "--days", "1", "--report", report]);
  const page = await open(t, pathToFileURL(report).href);
  await sees(page, "Never ran");
  await isPainted(page, "canvas");
  await page.click("#time-budgets rect");
  await sees(page, "h a day");
  await screenshot(page, "firefox-report");
});
