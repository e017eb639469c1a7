// Runs the program and a browser as a user would. Whatever a test starts here
// ends with that test.

import assert from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

export const PROGRAM = process.env.AGORA_BINARY ?? "build/agora";
export const PHONE = { viewport: { width: 360, height: 720 }, hasTouch: true, isMobile: true };
/** Text that does harm wherever it is taken for markup. */
export const MARKUP = `</script><img src=x onerror="document.title='harm'"><b>&amp;</b>`;

const PATIENCE_MS = 60_000;

/** Waits until `probe` returns something true, and returns that. */
export async function until(what, probe) {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(100)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`waited in vain until ${what}`);
}

/** A copy that a test may edit, by default of the tests' own small scenario. */
export function scratchScenario(t, original = "tests/page/green") {
  const folder = mkdtempSync(join(tmpdir(), "agora-page-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(original, folder, { recursive: true });
  return folder;
}

/**
 * Replaces text that a file must have.
 * @param {string} file
 * @param {string} from
 * @param {string} to
 */
export function edit(file, from, to) {
  const text = readFileSync(file, "utf8");
  assert.ok(text.includes(from), `${file} lacks ${from}`);
  writeFileSync(
    file,
    text.replace(from, () => to),
  );
}

export class Service {
  url = "http://127.0.0.1:0/";
  #process;
  #flags;

  static async start(t, ...flags) {
    const service = new Service(flags);
    t.after(() => service.kill());
    await service.run();
    return service;
  }

  constructor(flags) {
    this.#flags = flags;
  }

  get pid() {
    return this.#process.pid;
  }

  /** Takes the same port each time. */
  async run() {
    const ports = ["--grpc", "127.0.0.1:0", "--http", new URL(this.url).host];
    const saving = this.#flags.includes("--data") ? [] : ["--no-save"];
    this.#process = spawn(PROGRAM, ["serve", ...this.#flags, ...saving, ...ports], {
      stdio: ["ignore", "ignore", "pipe"],
    });
    const log = [];
    for await (const line of createInterface(this.#process.stderr)) {
      log.push(line);
      const url = /the page is at (\S+)/.exec(line)?.[1];
      if (!url) continue;
      this.url = url;
      this.#process.stderr.resume();
      return;
    }
    assert.fail(log.join("\n"));
  }

  async kill() {
    if (this.#process.kill("SIGKILL")) await once(this.#process, "exit");
  }

  /** A call of the API, which must succeed. */
  async call(method, request = {}) {
    const response = await fetch(`${this.url}v1/${method}`, {
      method: "POST",
      body: JSON.stringify(request),
    });
    const answer = await response.json();
    assert.ok(response.ok, answer.message);
    return answer;
  }

  async region() {
    return (await this.call("Inspector/ListRegions")).regions[0];
  }

  async entity(matches) {
    return (await this.call("Inspector/ListEntities")).entities.find(matches);
  }
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execSync("command -v chromium").toString().trim(),
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
  });
}

/** The test fails if the page throws, breaks its policy, or loads from elsewhere. */
export async function open(t, browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    const text = message.text();
    const isExpected = /Failed to (load resource|fetch)/.test(text);
    if (["error", "warning"].includes(message.type()) && !isExpected) faults.push(text);
  });
  const home = url.split(/visit\.html|[#?]/)[0];
  page.on("request", (request) => {
    if (![home, "data:"].some((start) => request.url().startsWith(start)))
      faults.push(request.url());
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

export function screenshot(page, name, options = {}) {
  return page.screenshot({ path: `build/page/${name}.png`, ...options });
}

export async function assertFitsWidth(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.equal(width, page.viewportSize().width);
}

/** How many colours a canvas has, which tells a drawing from a blank. */
export function countColours(canvas) {
  return canvas.evaluate((element) => {
    const copy = new OffscreenCanvas(200, 200).getContext("2d");
    copy.drawImage(element, 0, 0, 200, 200);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 200, 200).data.buffer)).size;
  });
}
