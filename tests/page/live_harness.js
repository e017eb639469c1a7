// What a reader does on the live page, for its tests.

import { after } from "node:test";

import { Service, countColours, launchBrowser, open, until } from "./harness.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

export const browser = await launchBrowser();
after(() => browser.close());

export const GREEN = ["tests/page/green", "--embedded"];
/** The layers of the map. */
export const [SCENERY, PEOPLE] = [0, 1];

/** @type {(page: Page, name: string) => Promise<void>} */
export const tab = (page, name) => page.getByRole("tab", { name }).click();
/** @type {(page: Page, name: string) => Locator} */
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });
/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => buttonNamed(page, name).click();
/** @type {(page: Page, name: string) => Locator} */
export const entry = (page, name) => page.locator(".roster").getByRole("button", { name });
/** @type {(page: Page, region: string, text: string | RegExp) => Promise<void>} */
export const sees = (page, region, text) =>
  page.getByRole("region", { name: region }).getByText(text).first().waitFor();
/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
export const isTold = (page, text) => page.getByRole("status").getByText(text).waitFor();

/** @type {(page: Page, layer: number) => Promise<string>} */
const picture = (page, layer) =>
  page
    .locator("canvas")
    .nth(layer)
    .evaluate((canvas) => canvas.toDataURL());

/**
 * Waits until what the service knows now has shown.
 * @param {Page} page
 */
export async function settle(page) {
  for (let i = 0; i < 4; ++i) await page.waitForResponse(/page\/frame/);
}

/**
 * A paused town, in which Ann has set off for the well.
 * @param {TestContext} t
 * @param {object} [options] The browser's.
 */
export async function openPaused(t, options, flags = GREEN) {
  const service = await Service.start(t, ...flags, "--speed", "0.01");
  await service.call("Director/Step", { seconds: 2 });
  const page = await open(t, browser, service.url, options);
  await entry(page, "Ann").waitFor();
  await until(
    "the map is painted",
    async () => (await countColours(page.locator("canvas").first())) > 50,
  );
  return { service, page };
}

/**
 * @param {Service} service
 * @param {number} speed
 */
export async function resume(service, speed) {
  await service.call("Director/SetSpeed", { speed });
  await service.call("Director/Resume");
}

/**
 * Where the page's camera, as it first stands, shows a point of the region.
 * @param {Page} page
 * @param {{x: number, y: number}} point
 */
export function pixelOf(page, { x, y }, z = 0) {
  return page.evaluate(
    async (point) => {
      const { Camera } = await import("./map/camera.js");
      const { Scenery } = await import("./map/scenery.js");
      const box = document.querySelector(".map").getBoundingClientRect();
      const camera = Object.assign(new Camera(), { width: box.width, height: box.height });
      camera.frame(new Scenery(await (await fetch("page/map")).json(), camera).extent());
      const [left, top] = camera.project(point);
      return [box.x + left, box.y + top];
    },
    [x, y, z],
  );
}

/**
 * Waits until `act` has changed a layer of the map.
 * @param {Page} page
 * @param {number} layer
 * @param {string} what
 * @param {() => Promise<unknown>} act
 */
export async function assertRedraws(page, layer, what, act) {
  const before = await picture(page, layer);
  await act();
  await until(`${what} shows`, async () => (await picture(page, layer)) !== before);
}
