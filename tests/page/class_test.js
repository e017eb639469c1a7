// A class in the embedded town: the pupils' page, and the teacher's Class tab.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import {
  MARKUP,
  PHONE,
  Service,
  assertFitsWidth,
  open,
  scratchScenario,
  screenshot,
  until,
} from "./harness.js";
import { browser, isTold, openPaused, press, sees, tab } from "./live_harness.js";

/** @import { Page } from "playwright-core" */

const MILL = ["scenarios/mill", "--embedded", "--speed", "5"];
const TOKEN = "open-sesame-for-a-visitor";

/**
 * @param {Page} page
 * @param {string} name
 */
async function walkIn(page, name) {
  await page.getByLabel("Your first name").fill(name);
  await press(page, "Walk in");
  await page.getByRole("region", { name: "Talk" }).waitFor();
}

/**
 * Walks up to someone, and says each line once they have answered the last.
 * @param {Page} page
 * @param {string} label
 * @param {[string, string][]} exchanges
 */
async function talkTo(page, label, ...exchanges) {
  assert.equal(await page.getByLabel("or go to").inputValue(), "…");
  await page.getByLabel("or go to").selectOption({ label });
  await until(`the walk to ${label} ends`, async () => {
    await page.waitForTimeout(1200);
    const look = await (await page.waitForResponse(/visit\/frame/)).json();
    const [self, other] = ["Zoe", label].map((who) => look.people.find((p) => p.label === who).box);
    return Math.hypot(self.x - other.x, self.y - other.y) < 5;
  });
  for (const [line, reply] of exchanges) {
    await page.getByLabel(`Your words to ${label}`).fill(line);
    await press(page, "Say");
    await sees(page, "Talk", reply);
  }
}

/**
 * @param {Page} page
 * @param {string} name
 */
async function download(page, name) {
  const saved = page.waitForEvent("download");
  await page.getByRole("button", { name }).first().click();
  return readFileSync(await (await saved).path(), "utf8");
}

test("a pupil does a quest on a phone, through a crash and a reload", async (t) => {
  const data = `${scratchScenario(t)}/data`;
  const service = await Service.start(t, ...MILL, "--data", data, "--visitor-token", TOKEN);
  const page = await open(t, browser, `${service.url}visit.html#token=${TOKEN}`, PHONE);
  await walkIn(page, "Zoe");
  await sees(page, "Bag", "2 Pfennig");
  await talkTo(page, "Adelheid", ["kann ich dir helfen", "Meine alten Beine"]);
  await sees(page, "Quest", "klick den Mühlstein an");
  await page.getByLabel("or go to").selectOption("millstone");
  await sees(page, "Talk", "Der Bach dreht das Rad");
  await talkTo(page, "Kunigunde", ["ich will mehl", "Schlägst du ein?"], ["ja", "Bitte sehr"]);

  await service.kill();
  await service.run();
  await page.reload();
  await sees(page, "Bag", "Mehl");
  await sees(page, "Bag", "3 Pfennig");
  await talkTo(page, "Veit", ["hier ist das mehl", "Getreide"], ["rogen", "Richtig!"]);
  await assertFitsWidth(page);
  await screenshot(page, "visit-phone", { fullPage: true });
  await talkTo(page, "Adelheid", ["hier ist dein brot", "geschafft"]);
  await sees(page, "Quest", "6 of 6 points");
});

test("a pupil who chooses a place talks to whoever is nearest again", async (t) => {
  const { service } = await openPaused(t);
  const page = await open(t, browser, `${service.url}visit.html`);
  await walkIn(page, "Zoe");
  const goals = page.getByLabel("or go to");
  await goals.selectOption({ label: "Bob" });
  await page.getByLabel("Your words to Bob").waitFor();
  await goals.selectOption(await goals.locator("option").last().getAttribute("value"));
  await page.getByLabel("Your words to Ann").waitFor();
});

test("a pupil who speaks in a paused town is told that no one heard", async (t) => {
  const service = await Service.start(t, ...MILL);
  const page = await open(t, browser, `${service.url}visit.html`);
  await walkIn(page, "Zoe");
  await service.call("Director/Pause");
  await page.getByLabel("Your words").fill("Hallo");
  await press(page, "Say");
  await sees(page, "Talk", "No one heard that");
});

test("the list of concerns says how many are not kept", async (t) => {
  const { service, page } = await openPaused(t);
  for (let i = 0; i < 23; ++i) {
    await service.call("Director/Talk", { agent: "Bob", visitor: "Eve", text: "i am so lonely" });
  }
  await tab(page, "Class");
  await sees(page, "Concerns", "Not kept: 3 other lines");
  assert.match(await download(page, "Export concerns"), /"Eve","i am so lonely","Bob",3\r\n/);
});

test("a visitor's token moves one visitor, and opens nothing else", async (t) => {
  const service = await Service.start(t, ...MILL, "--visitor-token", TOKEN);
  /** @type {(path: string, body?: object, token?: string) => Promise<Response>} */
  const ask = (path, body, token = TOKEN) =>
    fetch(service.url + path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: { Authorization: `Bearer ${token}` },
    });
  const [zoe, max] = ["Zoe", "Max"].map((visitor) => ({ visitor, id: visitor.repeat(6) }));
  const { id } = await (await ask("visit/enter", { ...zoe, x: 127, y: 129 })).json();
  await ask("visit/enter", { ...max, x: 127, y: 129 });

  assert.equal((await ask("visit/leave", { id, visitor: "Zoe" })).status, 404);
  assert.equal((await ask("visit/leave", { visitor: "Zoe" })).status, 400);
  await ask("visit/say", { ...max, visitor: "Zoe", text: "a line for no other pupil" });
  await ask("visit/leave", { ...max, visitor: "Zoe" });
  assert.equal((await (await ask("visit/look", zoe)).json()).progress.visitor, "Zoe");
  const frame = await until("Max has left", async () => {
    const text = await (await ask("visit/frame")).text();
    return !text.includes('"label":"Max"') && text;
  });
  assert.doesNotMatch(frame, /no other pupil/);

  for (const path of ["page/frame", "page/map", "metrics"]) {
    assert.equal((await ask(path)).status, 403, path);
  }
  for (const path of ["page/say", "v1/Inspector/ListAgents", "v1/Director/ListProgress"]) {
    assert.equal((await ask(path, {})).status, 403, path);
  }
  assert.equal((await ask("visit/frame", undefined, "wrong")).status, 401);
});

test("a teacher sees who is stuck, and exports what a fresh visit erases", async (t) => {
  const service = await Service.start(t, ...MILL);
  const [name, formula] = ['Ζωή "Z", Lee', "=1+1;@SUM(A1)"];
  const pupil = await open(t, browser, `${service.url}visit.html`);
  await walkIn(pupil, name);
  for (const text of ["kann ich helfen", "tipp", "tipp", "tipp"]) {
    await service.call("Director/Talk", { agent: "Adelheid", visitor: name, text });
  }
  for (const visitor of [formula, MARKUP]) {
    await service.call("Director/Talk", { agent: "Adelheid", visitor, text: "kann ich helfen" });
  }
  const page = await open(t, browser, service.url);
  await tab(page, "Class");
  await sees(page, "Pupils", "1 here, 1 stuck.");
  await sees(page, "Pupils", /0 of 5 steps, 0 of 6 points, 3 hints/);
  await sees(page, "Pupils", MARKUP);
  await screenshot(page, "class");
  await screenshot(pupil, "visit");

  const csv = await download(page, "Export progress");
  assert.match(csv, /^\uFEFF"Pupil","Here","Quest",/);
  assert.match(csv, /\r\n"'=1\+1;'@SUM\(A1\)","no",/);
  assert.match(csv, /\r\n"Ζωή ""Z"", Lee","yes","Vom Korn zum Brot","stuck",".*",0,5,0,6,3,\d+,/);

  const warning = page.waitForEvent("dialog").then(async (dialog) => {
    await dialog.dismiss();
    return dialog.message();
  });
  await press(page, "Start a fresh visit");
  assert.match(await warning, /3 pupils, 0 unanswered questions and 0 concerns/);
  assert.equal((await service.call("Director/ListProgress")).visitors.length, 3);
});

test("a teacher answers an unanswered question, and it works at once", async (t) => {
  const { service, page } = await openPaused(t);
  const talk = { agent: "Bob", visitor: "Eve", text: "Where is the inn?" };
  await service.call("Director/Talk", talk);
  await tab(page, "Class");
  assert.match(
    await until("it is listed", () =>
      download(page, "Export questions").then((csv) => /inn/.test(csv) && csv),
    ),
    /"Where is the inn\?",1,"Bob"/,
  );
  await press(page, "Where is the inn?");
  await page.keyboard.type(`${MARKUP}\n`);
  await isTold(page, "The characters know that now.");
  await sees(page, "Unanswered questions", "None so far.");
  await sees(page, "Your answers", MARKUP);
  const again = { agent: "Ann", visitor: "Max", text: "wheres the inn" };
  assert.equal((await service.call("Director/Talk", again)).reply, MARKUP);
  await press(page, "Remove");
  await sees(page, "Unanswered questions", "Where is the inn?");
});
