// The report of `agora simulate`, in Chromium, from a file.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";

import {
  MARKUP,
  PHONE,
  PROGRAM,
  countColours,
  edit,
  launchBrowser,
  open,
  scratchScenario,
  screenshot,
  until,
} from "./harness.js";
import { assertAllInView, part, simulate } from "./report_harness.js";

const browser = await launchBrowser();
after(() => browser.close());

const sees = (section, text) => section.getByText(text).waitFor();
/** The numbers in a column of a section's last table, added up. */
async function columnSum(section, column) {
  const cells = await section
    .locator("table")
    .last()
    .locator(`td:nth-child(${column})`)
    .allInnerTexts();
  return cells.reduce((sum, text) => sum + Number(text.replaceAll(",", "")), 0);
}

test("the Agora's report agrees with its events", async (t) => {
  const { url, events } = simulate(
    "scenarios/agora",
    scratchScenario(t),
    "--days",
    "1",
    "--seeds",
    "0",
  );
  const count = (matches) => events.filter(matches).length;
  const page = await open(t, browser, url, { offline: true });

  const days = part(page, "Days");
  assert.equal(await days.locator(".strip").count(), 14);
  await days.getByLabel("Show").selectOption("Nikias");
  const titles = await days.locator("rect title").allTextContents();
  const started = count(({ kind, agent }) => kind === "goal_started" && agent === "Nikias");
  // The goal that spans midnight is drawn on both days.
  assert.ok([started, started + 1].includes(titles.length), `${titles.length} of ${started}`);
  await days.getByLabel("Show").selectOption("Day 1");

  assert.equal(await part(page, "Time budgets").locator(".strip").count(), 14);
  assert.equal(await part(page, "Needs").locator(".need").count(), 8);
  await part(page, "Needs").getByLabel("Show").selectOption("thirst");
  assert.equal(await part(page, "Needs").locator(".need").count(), 14);
  await until(
    "the heat map is painted",
    async () => (await countColours(page.locator("canvas").last())) > 500,
  );

  const goods = part(page, "Goods and money");
  assert.equal(await columnSum(goods, 4), 0);
  assert.equal(
    await columnSum(goods.locator(".columns > div").first(), 3),
    count(({ kind }) => kind === "gave"),
  );
  assert.equal(await goods.locator("svg.flow").count(), 2);
  assert.equal(
    await columnSum(part(page, "Failures"), 1),
    count(({ kind }) => kind.endsWith("_failed")),
  );
  assert.equal(
    await columnSum(part(page, "Queues"), 2),
    count(({ kind }) => kind === "queued"),
  );
  await screenshot(page, "report", { fullPage: true });

  await page.setViewportSize(PHONE.viewport);
  await assertAllInView(page);
});

test("a report names what never ran and what was broken, and text stays text", async (t) => {
  const folder = scratchScenario(t);
  const quoted = JSON.stringify(MARKUP);
  edit(join(folder, "scenario.toml"), '"The Green"', quoted);
  edit(join(folder, "scenario.toml"), "[cast.Ann]", `[cast.Ann]\ndisplay_name = ${quoted}`);
  writeFileSync(
    join(folder, "expectations.toml"),
    `[[expect]]\nthat = ${quoted}\nstretch = "[SELF](thirst) > 0.1"\nat_most = 0.5\n`,
  );
  const { url, status } = simulate(folder, folder, "--days", "1");
  assert.equal(status, 1);

  const page = await open(t, browser, url);
  assert.equal(await page.getByRole("heading", { level: 1 }).innerText(), MARKUP);
  assert.equal(await page.title(), `${MARKUP}: report`);
  await part(page, "Time budgets").getByText(MARKUP).waitFor();
  assert.match(await part(page, "Expectations").innerText(), /1 of 1 broken[^]*<\/script>/);
  assert.equal(await page.locator("img").count(), 0);
  assert.deepEqual(await part(page, "Never ran").locator("code").allInnerTexts(), [
    "Quench by at_the_inn",
    "Fetch",
    "Sing",
  ]);
});

test("a crowd's report is by role, and changes nothing in the run", async (t) => {
  const folder = scratchScenario(t, "scenarios/mill");
  writeFileSync(
    join(folder, "expectations.toml"),
    '[[expect]]\nthat = "Busy"\ncount = "goal_done"\nat_least = 1\n',
  );
  const flags = ["--days", "0.1", "--population", "104", "--regions", "2", "--json"];
  const { url, events, stdout } = simulate(folder, folder, ...flags);
  assert.equal(JSON.parse(stdout).agents, 208);
  const plain = join(folder, "plain.jsonl");
  spawnSync(PROGRAM, ["simulate", "scenarios/mill", "--events", plain, ...flags]);
  assert.ok(readFileSync(plain).equals(readFileSync(join(folder, "events.jsonl"))));

  const page = await open(t, browser, url);
  await page.getByText("the first of its 2 regions").waitFor();
  await page.getByText("those of the first 100 agents").waitFor();
  const isCounted = ({ kind, region }) => kind === "goal_started" && region === "embedded";
  await page.getByText(`${events.filter(isCounted).length.toLocaleString("en")} goals`).waitFor();
  assert.equal(await part(page, "Days").locator(".strip").count(), 100);
  assert.match(await page.locator("svg.flow").first().textContent(), /miller/);
  await screenshot(page, "crowd", { fullPage: true });

  const names = await part(page, "Days").locator(".strip > span").allTextContents();
  assert.equal(new Set(names).size, 100);
  assert.match(names.join(), /Jörg .*Jörg 2 /);
  assert.doesNotMatch(await page.locator("main").textContent(), /Joerg/);
  await sees(part(page, "Expectations"), "1 of 1 not tried");

  await part(page, "Days").locator(".strip").nth(40).scrollIntoViewIfNeeded();
  for (const key of [".axis", ".legend"]) {
    const { y, height } = await part(page, "Days").locator(key).boundingBox();
    assert.ok(y > 0 && y + height <= page.viewportSize().height, `${key} is at ${y}`);
  }
});

test("expectations come with seeds, units and digits, or with why they were not tried", async (t) => {
  const folder = scratchScenario(t);
  const expect = (that, keys) => `[[expect]]\nthat = "${that}"\nwho = "Ann"\n${keys}\n`;
  writeFileSync(
    join(folder, "expectations.toml"),
    "seeds = 2\n" +
      expect("Drinks", 'count = "Quench()"\nat_least = 1') +
      expect("Lives", 'hours = "True"\nper_hours = 6\nat_least = 5\nat_most = 7') +
      expect("Weekly", 'count = "Quench()"\nper_hours = 168\nat_least = 1') +
      expect("Mornings", 'hours = "Hour() < 7.95"\nout_of = "True"\nat_most = 0.33333'),
  );
  const { url, stdout } = simulate(folder, folder, "--days", "1", "--seed", "7");
  assert.match(stdout, /BROKEN +Mornings: 0\.333333\n/);
  const page = await open(t, browser, url, PHONE);
  const section = part(page, "Expectations");
  await assertAllInView(page);
  await sees(section, "Tried with 2 seeds, 7 to 8.");
  assert.deepEqual(await section.locator("summary").allInnerTexts(), [
    "1 of 4 broken",
    "1 of 4 not tried",
    "2 of 4 kept",
  ]);
  const rows = await section.locator("tbody tr").allTextContents();
  assert.match(rows[0], /^Mornings Ann had 33\.3333%, with --seed 7at most 33\.333%33\.3333%$/);
  assert.match(rows[1], /^Weekly.*needs --days 7$/);
  assert.match(rows[2], /^Drinks at least 1 time\d+ times$/);
  assert.match(rows[3], /^Lives 5 to 7 h in each 6 h6 h$/);
});

test("without the fountain, thirst is one row with each method, and colours stay", async (t) => {
  const folder = scratchScenario(t, "scenarios/agora");
  const flags = ["--days", "1", "--seeds", "0"];
  const coloursOf = (page) =>
    part(page, "Days")
      .locator(".legend li")
      .evaluateAll((items) => items.map((li) => [li.textContent, li.firstChild.style.background]));
  const usual = new Map(
    await coloursOf(await open(t, browser, simulate(folder, folder, ...flags).url)),
  );

  edit(join(folder, "world.toml"), "\nfountain = ", "\n# fountain = ");
  const { url, events } = simulate(folder, folder, ...flags, "--seed", "2");
  const page = await open(t, browser, url, PHONE);
  const row = part(page, "Failures")
    .getByRole("row")
    .filter({ hasText: /^[\d,]+Quench\(\) goal failedno method works/ });
  const failed = events.filter(
    ({ kind, name, reason }) =>
      kind === "goal_failed" && name === "Quench()" && reason.startsWith("no method"),
  );
  assert.ok(new Set(failed.map(({ reason }) => reason)).size > 1, "their wording differs");
  assert.equal(await row.locator("td").first().textContent(), `${failed.length}`);
  assert.match(
    await row.innerText(),
    /from_hand[^]*with_water[^]*Kind\(\[source\],fountain\)[^]*with_a_beverage/,
  );
  await assertAllInView(page);

  const shared = (await coloursOf(page)).filter(([motive]) => usual.has(motive));
  assert.ok(shared.length > 6);
  assert.deepEqual(
    shared,
    shared.map(([motive]) => [motive, usual.get(motive)]),
  );
  assert.equal(new Set(usual.values()).size, usual.size);
});

test("a tap shows what pointing would", async (t) => {
  const { url } = simulate("scenarios/mill", scratchScenario(t), "--days", "1", "--seeds", "0");
  const page = await open(t, browser, url, { ...PHONE, viewport: { width: 390, height: 800 } });
  await screenshot(page, "report-phone", { fullPage: true });
  const block = part(page, "Time budgets").locator("rect").first();
  await block.tap();
  assert.equal(await page.getByRole("status").innerText(), await block.textContent());
  await assertAllInView(page);
  await page.getByRole("heading", { name: "Time budgets" }).tap();
  assert.equal(await page.getByRole("status").isVisible(), false);
});

test("one file for the report and the events is refused, and left alone", (t) => {
  const folder = scratchScenario(t);
  const flags = [
    "--days",
    "1",
    "--report",
    join(folder, "out"),
    "--events",
    `${folder}/bots/../out`,
  ];
  const { status, stderr } = spawnSync(PROGRAM, ["simulate", folder, ...flags], {
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.match(stderr, /--report and --events each need a file of their own/);
  assert.equal(existsSync(join(folder, "out")), false);
});

test("a run that is stopped leaves no report", async (t) => {
  const folder = scratchScenario(t);
  const [report, events] = [join(folder, "report.html"), join(folder, "events.jsonl")];
  const flags = ["--days", "100000", "--report", report, "--events", events];
  const run = spawn(PROGRAM, ["simulate", "scenarios/mill", ...flags]);
  t.after(() => run.kill());
  await until("it is under way", () => existsSync(events) && statSync(events).size > 0);
  run.kill("SIGINT");
  await once(run, "exit");
  assert.equal(existsSync(report), false);
});

test("a report that cannot be written is refused before the run", () => {
  const flags = [
    "simulate",
    "tests/page/green",
    "--days",
    "100000",
    "--report",
    "no/such/folder.html",
  ];
  const { status, stdout, stderr } = spawnSync(PROGRAM, flags, { encoding: "utf8" });
  assert.deepEqual([status, stdout], [1, ""]);
  assert.match(stderr, /no\/such\/folder\.html: cannot write: No such file/);
});

test("a long run shows its progress on a terminal", async (t) => {
  const command = `exec ${PROGRAM} simulate scenarios/mill --days 100000`;
  // `script` lends the program a terminal.
  const terminal = spawn("script", ["--quiet", "--command", command, "/dev/null"]);
  t.after(() => terminal.stdin.end("\x03"));
  let shown = "";
  terminal.stdout.on("data", (text) => (shown += text));
  await until("progress shows", () => /simulating \[#* +\] +\d+%, about \w+ left/.test(shown));
});
