// The live page, in Chromium, on a small town.

import assert from "node:assert/strict";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import {
  MARKUP,
  PHONE,
  Service,
  assertFitsWidth,
  countColours,
  open,
  scratchScenario,
  screenshot,
  until,
} from "./harness.js";
import {
  GREEN,
  PEOPLE,
  SCENERY,
  assertRedraws,
  browser,
  entry,
  openPaused,
  pixelOf,
  press,
  resume,
  sees,
  tab,
} from "./live_harness.js";

test("a click on an agent shows its plan, needs, reasons and events", async (t) => {
  const { service, page } = await openPaused(t);
  await service.call("Director/Remember", {
    agent: "Ann",
    subject: "Bob",
    predicate: "likes",
    object: "figs",
  });
  await service.call("Director/AssignGoal", { agent: "Bob", goal: "Sing()" });
  const ann = (await (await fetch(`${service.url}page/frame`)).json()).people[0];
  await page.mouse.click(...(await pixelOf(page, ann.box, 1)));

  await sees(page, "Plan", "by at_well");
  assert.match(
    await page.locator("[aria-current=step]").innerText(),
    /Drink\(old_well\)\s+green\.pdl:14/,
  );
  await sees(page, "Needs", /pressing\s*water 40% full/);
  assert.equal(
    await page.locator(".need .zone").getAttribute("points"),
    "0.0,50.0 1000.0,50.0 1000.0,5.0 0.0,5.0",
  );

  await tab(page, "Life");
  await sees(page, "Memory", "likes(Bob,figs)");
  await sees(page, "Holdings", "money: 3");
  await press(page, "Why?");
  await sees(page, "Why", "thirst is pressing");
  assert.match(await page.locator(".ruled-out").innerText(), /at_the_inn[^]*money\) >= 5/);
  assert.match(await page.locator(".chosen").innerText(), /at_well/);
  await page.getByLabel("How would it plan").fill("Fly()");
  await press(page, "Try");
  await page.getByRole("status").getByText("Fly").waitFor();
});

test("a director assigns a goal and sets a reserve", async (t) => {
  const { service, page } = await openPaused(t);
  await entry(page, "Bob").click();
  await tab(page, "Talk");
  await page.getByLabel("Goal", { exact: true }).fill("Fetch(jug)");
  await press(page, "Assign");
  await page.getByRole("status").getByText("Fetch(jug) is queued").waitFor();
  await service.call("Director/Step", { seconds: 30 });
  await tab(page, "Life");
  await sees(page, "Holdings", "jug");

  await tab(page, "Talk");
  await page.getByLabel("% full").fill("10");
  await press(page, "Set");
  await tab(page, "Now");
  await sees(page, "Needs", /urgent\s*water 10% full/);
});

test("time is stepped, sped up and paused, and a still map is not redrawn", async (t) => {
  const { service, page } = await openPaused(t);
  await assertRedraws(page, PEOPLE, "a step", () => press(page, "Step"));
  assert.equal((await service.region()).time.toFixed(0), "3");
  await page.getByLabel("Speed").selectOption("20");
  await press(page, "Resume");
  await until("time runs", async () => (await service.region()).time > 20);
  assert.equal((await service.region()).speed, 20);
  await press(page, "Pause");
  await page.getByRole("timer").getByText("paused").waitFor();

  await page.evaluate(() => {
    const request = window.requestAnimationFrame;
    window.requestAnimationFrame = (paint) => {
      window.painted = true;
      return request(paint);
    };
  });
  await until("four frames come with no painting", async () => {
    await page.evaluate(() => (window.painted = false));
    for (let i = 0; i < 4; ++i) await page.waitForResponse(/page\/frame/);
    return page.evaluate(() => !window.painted);
  });
});

test("the overlays, the wheel and a drag change the map", async (t) => {
  const { page } = await openPaused(t);
  await assertRedraws(page, PEOPLE, "Ann's path", () => press(page, "Paths"));
  await assertRedraws(page, SCENERY, "the mesh", () => press(page, "Mesh"));
  await page.mouse.move(300, 300);
  await assertRedraws(page, SCENERY, "a zoom", () => page.mouse.wheel(0, -200));
  await assertRedraws(page, SCENERY, "a pan", async () => {
    await page.mouse.down();
    await page.mouse.move(380, 340, { steps: 2 });
    await page.mouse.up();
  });
  await assertRedraws(page, SCENERY, "a turn", () => press(page, "Turn the map"));
});

test("agents follow a well that is dragged, and fail without it", async (t) => {
  const { service, page } = await openPaused(t);
  const isWell = ({ name }) => name === "old_well";
  const from = await pixelOf(page, { x: 46, y: 20 }, 0.5);
  await page.mouse.click(...from);
  await page.mouse.down();
  await page.mouse.move(...(await pixelOf(page, { x: 34, y: 14 }, 0.5)), { steps: 3 });
  await page.mouse.up();
  await page.getByRole("status").getByText("Moved: well").waitFor();
  const well = (await service.entity(isWell)).position;
  assert.ok(Math.hypot(well.x - 34, well.y - 14) < 0.2, `it is at ${well.x}, ${well.y}`);

  const { position } = await until("Ann drinks", async () => {
    await service.call("Director/Step", { seconds: 2 });
    const ann = await service.call("Inspector/GetAgent", { name: "Ann" });
    return ann.activity === "sip" && ann;
  });
  assert.ok(
    Math.hypot(position.x - 32.2, position.y - 14) < 0.6,
    `she is at ${position.x}, ${position.y}`,
  );

  await assertRedraws(page, SCENERY, "the removal", () => press(page, "Remove"));
  assert.equal(await service.entity(isWell), undefined);
  await service.call("Director/SetReserve", { agent: "Bob", reserve: "water", fraction: 0.1 });
  await service.call("Director/Step", { seconds: 2 });
  await tab(page, "People");
  await entry(page, "Bob").click();
  await tab(page, "Why");
  await sees(page, "Why", "goal failed");
  assert.equal(await page.locator(".ruled-out").count(), 2);

  await tab(page, "Things");
  await press(page, "Reload the scenario");
  await entry(page, "well").waitFor();
  assert.equal((await service.entity(isWell)).position.x, 46);
});

test("a visitor walks and speaks, and their words stay text", async (t) => {
  const { service, page } = await openPaused(t);
  const line = `Bob, repeat ${MARKUP}`;
  const visitor = () => service.entity(({ type }) => type === "ENTITY_TYPE_VISITOR");
  await resume(service, 5);
  await tab(page, "Visit");
  await page.getByLabel("Your name").fill("<i>Eve</i>");
  await press(page, "Walk in");
  assert.equal((await until("she is there", visitor)).displayName, "<i>Eve</i>");

  const { position } = await service.call("Inspector/GetAgent", { name: "Bob" });
  await page.mouse.click(...(await pixelOf(page, { x: position.x + 3, y: position.y })));
  await until(
    "she is with Bob",
    async () => Math.abs((await visitor()).position.x - position.x - 3) < 0.3,
  );
  await page.getByLabel("Your words").fill(line);
  await press(page, "Say aloud");
  await page.locator(".bubbles").getByText(line).first().waitFor();
  await sees(page, "Heard in the region", `<i>Eve</i> ${line}`);
  await page.getByRole("log").getByText("Bob", { exact: true }).waitFor();
  await service.call("Director/ForgetVisitor", { visitor: "<i>Eve</i>" });
  const words = page.locator(":is(.bubbles, .dialog) p", { hasText: line });
  await until("her words are gone", async () => (await words.count()) === 0);
  await press(page, "Leave");
  await until("she has left", async () => !(await visitor()));

  await tab(page, "People");
  await entry(page, "Ann").click();
  await tab(page, "Talk");
  await page.getByLabel("Your line").fill(MARKUP);
  await press(page, "Say");
  await sees(page, "Talk", MARKUP);
  await sees(page, "Talk", "I do not know. (nothing matched)");
  await tab(page, "Class");
  await sees(page, "Unanswered questions", /<img src=x/i);
  assert.equal(await page.locator("img, :is(.bubbles, .dialog, td) :is(i, b)").count(), 0);
  assert.equal(await page.title(), "The Green");
  const policy = (await fetch(service.url)).headers.get("Content-Security-Policy");
  assert.match(policy, /default-src 'none'; script-src 'self';.*require-trusted-types-for/);
});

test("a concern is answered in private, and listed without its detail", async (t) => {
  const { service, page } = await openPaused(t);
  await tab(page, "Visit");
  await press(page, "Walk in");
  await page.getByLabel("Your words").fill("write to zoe@example.org");
  await press(page, "Say aloud");
  await sees(page, "Heard in the region", /Only to you.*do not share/s);
  await service.call("Director/Talk", { agent: "Ann", visitor: "Max", text: "no one likes me" });
  await tab(page, "Class");
  await sees(page, "Concerns", /Max\s*no one likes me.*Gave a personal detail/s);
  assert.doesNotMatch(await page.content(), /zoe@/);
});

test("two guests are two people, and each is the same after a reload", async (t) => {
  const { service, page } = await openPaused(t);
  const visitors = async () =>
    (await service.call("Inspector/ListEntities")).entities
      .filter(({ type }) => type === "ENTITY_TYPE_VISITOR")
      .map(({ name }) => name);
  const enter = async (guest) => {
    await tab(guest, "Visit");
    await press(guest, "Walk in");
    await guest.getByLabel("Your words").waitFor();
  };
  await enter(page);
  const [first] = await visitors();
  await press(page, "Leave");
  await until("the first has left", async () => (await visitors()).length === 0);
  const other = await open(t, browser, service.url);
  await enter(other);
  const [second] = await visitors();
  assert.notEqual(second, first);

  await page.reload();
  await service.call("Director/Reload");
  await enter(page);
  assert.deepEqual((await visitors()).sort(), [first, second].sort());

  const [copy] = await Promise.all([
    page.waitForEvent("popup"),
    page.evaluate(() => void globalThis.open(globalThis.location.href)),
  ]);
  await enter(copy);
  assert.equal((await visitors()).length, 3);
  await copy.close();

  const talk = async (guest, text) => {
    await tab(guest, "People");
    await entry(guest, "Ann").click();
    await tab(guest, "Talk");
    await guest.getByLabel("Your line").fill(text);
    await press(guest, "Say");
  };
  await talk(page, "I am Zebedee");
  await sees(page, "Talk", "Welcome, Zebedee");
  await talk(other, "Who am I?");
  await sees(other, "Talk", "You are nobody");
});

test("a teacher sets and holds the clock, and starts afresh", async (t) => {
  const { service, page } = await openPaused(t);
  for (const visitor of ["Eve", "Max"]) {
    await service.call("Director/Talk", { agent: "Bob", visitor, text: "Where is the inn?" });
  }
  await tab(page, "Class");
  await page.getByRole("row", { name: /where is the inn\?? 2 Bob/i }).waitFor();

  await page.getByLabel("Hour").fill("22:30");
  await assertRedraws(page, SCENERY, "the night", () => press(page, "Set the hour"));
  await page.getByRole("timer").getByText("22:30").waitFor();
  await page.getByLabel("Opens").fill("09:00");
  await press(page, "Hold");
  await sees(page, "Clock", "Held from 09:00 to 17:00");
  await page.getByRole("timer").getByText("09:00").waitFor();
  await press(page, "Let the clock run free");
  await sees(page, "Clock", "through day and night");

  await service.call("Director/AssignGoal", { agent: "Bob", goal: "Fetch(jug)" });
  await service.call("Director/Step", { seconds: 30 });
  const jug = () => service.entity(({ name }) => name === "jug");
  assert.notEqual((await jug()).holderId, "");
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Start a fresh visit");
  await page.getByRole("status").getByText("ready for the next class").waitFor();
  await service.call("Director/Step");
  assert.equal((await jug()).holderId, "");
});

test("it works by keyboard alone", async (t) => {
  const { service, page } = await openPaused(t);
  const { keyboard } = page;
  const focused = () =>
    page.evaluate(() => {
      const element = document.activeElement;
      return element.getAttribute("aria-label") ?? (element.labels?.[0] ?? element).innerText;
    });
  const tabTo = async (name) => {
    for (let i = 0; i < 40 && !(await focused()).startsWith(name); ++i) await keyboard.press("Tab");
    assert.ok((await focused()).startsWith(name), `Tab never reaches ${name}`);
  };

  await tabTo("Map");
  await assertRedraws(page, SCENERY, "a pan", () => keyboard.press("ArrowLeft"));
  await assertRedraws(page, SCENERY, "a zoom", () => keyboard.press("-"));
  await tabTo("Bob");
  await keyboard.press("Enter");
  await sees(page, "Needs", "thirst");
  await tabTo("Now");
  await keyboard.press("ArrowLeft");
  await tabTo("Your line");
  await keyboard.type("Hello\n");
  await sees(page, "Talk", "Good day.");
  await tabTo("Say");
  await keyboard.press("Escape");
  assert.match(await focused(), /^Bob/);

  await tabTo("People");
  await keyboard.press("ArrowRight");
  await tabTo("well");
  await keyboard.press("Enter");
  await tabTo("North");
  await keyboard.type("26\n");
  await page.getByText("at 46.0, 26.0").waitFor();

  await tabTo("Things");
  await keyboard.press("ArrowRight");
  await tabTo("Your name");
  await keyboard.press("Enter");
  const visitor = () => service.entity(({ type }) => type === "ENTITY_TYPE_VISITOR");
  const { position } = await until("the visitor is there", visitor);
  await resume(service, 5);
  await tabTo("Map");
  await until("the visitor walks east", async () => {
    await keyboard.press("Shift+ArrowRight");
    return (await visitor()).position.x > position.x + 2;
  });
});

test("it reconnects by itself, and shows a broken edit", async (t) => {
  const folder = scratchScenario(t);
  const { service, page } = await openPaused(t, {}, [folder, "--embedded", "--watch"]);
  const alert = page.getByRole("alert");
  await service.kill();
  await alert.getByText("does not answer").waitFor();
  appendFileSync(
    join(folder, "world.toml"),
    '[objects.cart]\nkind = "cart"\nat = [30, 26]\nsize = [2, 1, 1]\n',
  );
  await service.run();
  await alert.getByText("does not answer").waitFor({ state: "detached" });
  await tab(page, "Things");
  await entry(page, "cart").waitFor();

  appendFileSync(join(folder, "green.pdl"), "task Broken( {\n");
  await alert.getByText(/green\.pdl:\d+:\d+/).waitFor();
});

test("a reader's link is read-only, and says so", async (t) => {
  const [reader, director] = ["reader-0123456789abcdef", "director-0123456789abcdef"];
  const service = await Service.start(
    t,
    ...GREEN,
    "--reader-token",
    reader,
    "--director-token",
    director,
  );
  const page = await open(t, browser, service.url);
  await page.getByRole("alert").getByText("needs a reader's or a director's token").waitFor();
  await page.goto(`${service.url}#token=${reader}`);
  await page.getByText("Read-only").waitFor();
  assert.equal(page.url(), service.url);
  await entry(page, "Ann").click();
  await sees(page, "Needs", "thirst");
  for (const name of ["Talk", "Visit", "Class"]) {
    await tab(page, name);
    assert.equal(await page.locator("input:visible, header button:visible").count(), 0);
  }
  const headers = { Authorization: `Bearer ${reader}` };
  const refused = await fetch(`${service.url}page/remove-object`, {
    method: "POST",
    headers,
    body: '{"id":"1"}',
  });
  assert.equal(refused.status, 403);
  assert.equal((await fetch(`${service.url}page/frame`)).status, 401);

  await page.goto(`${service.url}#token=${director}`);
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.equal(await page.getByText("Read-only").isVisible(), false);
});

test("without a region it waits for one", async (t) => {
  const service = await Service.start(t, "tests/page/green");
  const page = await open(t, browser, service.url);
  await page.getByRole("alert").getByText("No region has linked yet").waitFor();
});

test("the mill fits a phone, and takes taps", async (t) => {
  const service = await Service.start(t, "scenarios/mill", "--embedded");
  await service.call("Director/Step", { seconds: 300 });
  const page = await open(t, browser, service.url, PHONE);
  await page.locator(".roster button").first().tap();
  await page.locator(".need").first().waitFor();
  assert.ok((await countColours(page.locator("canvas").first())) > 1000);
  await screenshot(page, "phone", { fullPage: true });
  for (const name of ["Why", "Life", "Talk", "Things", "Visit", "Class"]) {
    await page.getByRole("tab", { name }).tap();
    await assertFitsWidth(page);
  }
});

test("the Agora is drawn with its people and their speech", async (t) => {
  const service = await Service.start(t, "scenarios/agora", "--embedded");
  for (let i = 0; i < 3; ++i) await service.call("Director/Step", { seconds: 600 });
  const page = await open(t, browser, service.url);
  await entry(page, "Nikias").click();
  await resume(service, 20);
  await page.locator(".bubbles p:visible").first().waitFor();
  await service.call("Director/Pause");
  await page.getByRole("timer").getByText("paused").waitFor();
  assert.equal(await page.locator(".need").count(), 8);
  assert.ok((await countColours(page.locator("canvas").first())) > 3000);
  await screenshot(page, "agora");

  const wallsOverRoofs = await page.evaluate(async () => {
    const { Camera } = await import("./map/camera.js");
    const { Depth } = await import("./map/depth.js");
    const { solidsOf } = await import("./map/solids.js");
    const solids = (await (await fetch("page/map")).json()).fixtures.flatMap(solidsOf);
    const found = [];
    for (let turns = 0, camera = new Camera(); turns < 4; ++turns, camera.turnQuarter()) {
      const roofed = new Set();
      for (const { fixture, form, box } of new Depth(solids, camera).backToFront) {
        if (form === "roof") roofed.add(fixture);
        else if (form === "box" && box.height > 2 && roofed.has(fixture)) found.push(fixture.name);
      }
    }
    return found;
  });
  assert.deepEqual(wallsOverRoofs, []);
});

test("a figure's outline shows its pose, its stature and its sign", async (t) => {
  const { page } = await openPaused(t);
  const kinds = [{}, { pose: "sitting" }, { pose: "lying" }, { pose: "working" }];
  const [standing, sitting, lying, working, child, signed] = await page.evaluate(
    async (looks) => {
      const { drawFigure } = await import("./map/figures.js");
      const camera = { scale: 60, flatten: () => [1, 0.3], project: () => [80, 150] };
      return looks.map((look) => {
        const canvas = Object.assign(document.createElement("canvas"), { width: 170, height: 170 });
        const context = canvas.getContext("2d");
        const person = { role: "potter", holdings: [], ...look };
        drawFigure(context, camera, { person, feet: [0, 0, 0] }, { darkness: 0 });
        const { data } = context.getImageData(0, 0, 170, 170);
        const inked = [...Array(170 * 170).keys()].filter((i) => data[4 * i + 3] > 200);
        const right = Math.max(...inked.map((i) => i % 170)) - 80;
        return { height: 150 - Math.floor(inked[0] / 170), right };
      });
    },
    [...kinds, { stature: 0.7 }, { sign: "🔨" }],
  );
  assert.ok(lying.height < 0.6 * standing.height && lying.right > 1.5 * standing.right);
  assert.ok(sitting.height < 0.85 * standing.height && sitting.height > lying.height);
  assert.ok(working.right > 1.5 * standing.right);
  assert.ok(Math.abs(child.height / standing.height - 0.7) < 0.05);
  assert.ok(signed.right > 3 * standing.right);
});
