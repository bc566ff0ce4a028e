// The explorer's page, against takt-swarm and takt-colony.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, openPage, pixelsOf, programs, startProgram } from "./support.js";

const swarm = (...flags) => ["takt-swarm", "--headless", "--threads=1", "--ticks=1000000", ...flags];

const serve = (t, [name, ...flags], port = 0) =>
  startProgram(t, name, [...flags, `--explore=${port}`], /^explorer at (\S+)/);

async function explore(t, command, options) {
  const { found: url, stop } = await serve(t, command);
  const page = await openPage(t, url, options);
  const tick = async () => Number((await page.locator("output.tick").textContent()).replace(/\D/g, ""));
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  return {
    page,
    url,
    stop,
    tick,
    press,
    tab: (name) => page.getByRole("tab", { name }).click(),
    field: (path) => page.getByLabel(path, { exact: true }),
    /** Pauses once some ticks are kept. */
    async pause() {
      await page.getByText("running", { exact: true }).waitFor();
      const start = await tick();
      await eventually(async () => assert.ok((await tick()) > start + 20));
      await press("Pause (Space)");
      await page.getByText("paused", { exact: true }).waitFor();
    },
    async find(words) {
      await page.getByLabel("Search").fill(words);
      await page.getByRole("treeitem").first().filter({ hasText: words }).click();
    },
  };
}

const holds = (box, text) => eventually(async () => assert.equal(await box.inputValue(), text));

async function enter(box, text) {
  await box.fill(text);
  await box.press("Enter");
}

test("a field is edited, refused with the reason beside it, and taken back by the timeline", async (t) => {
  const { page, pause, find, field, tick, press } = await explore(t, swarm("--entities=300"));
  await pause();
  await find("agent");
  const x = field("position.x");
  const [before, then] = [await x.inputValue(), await tick()];
  await enter(x, "far");
  await page
    .locator(".value:has(> .field > [aria-invalid=true]) > .fault")
    .getByText(/number/)
    .waitFor();
  await x.press("Escape");
  await holds(x, before);

  await press("Step one tick (.)");
  await eventually(async () => assert.equal(await tick(), then + 1));
  await enter(x, "1.250e2");
  await holds(x, "125");
  await page.getByRole("slider").fill(String(then));
  await holds(x, before);
  assert.equal(await tick(), then);
});

test("a box follows its value again after the same text is typed, and Escape gives the keys back", async (t) => {
  const { page, pause, find, field, press } = await explore(t, swarm("--entities=300"));
  await pause();
  await find("agent");
  const x = field("position.x");
  for (const last of ["Enter", "Tab"]) {
    const before = await x.inputValue();
    for (const key of ["End", "1", "Backspace", last]) await x.press(key);
    await press("Step one tick (.)");
    await eventually(async () => assert.notEqual(await x.inputValue(), before));
  }

  for (const key of ["/", "Escape", "2"]) await page.keyboard.press(key);
  await page.getByRole("tab", { name: "Query", selected: true }).waitFor();
  await holds(page.getByLabel("Search"), "agent");
});

test("the marks of an axis differ, however close they are", async (t) => {
  const { page } = await explore(t, swarm("--entities=10"));
  const texts = await page.evaluate(async () => {
    const plot = new (await import("./plot.js")).Plot("", "line");
    Object.assign(plot.element.style, { position: "fixed", width: "400px", height: "100px" });
    document.body.append(plot.element);
    plot.drawSeries(0, [1e9, 1e9 + 2]);
    return [...plot.element.querySelectorAll("[text-anchor=end]")].map((text) => text.textContent);
  });
  assert.deepEqual(texts, ["1e+9", "1000000001", "1000000002"]);
});

test("a field is plotted over the history, with who changed it and what else changed", async (t) => {
  const { page, pause, find, press, tab, tick } = await explore(t, swarm("--entities=300"));
  await pause();
  await find("agent");
  await press("History of position.x");
  const history = page.getByRole("region", { name: "History" });
  await eventually(async () =>
    assert.ok((await history.locator("path.line").getAttribute("d")).split("L").length > 15),
  );
  await press("Who changed it?");
  await history
    .getByRole("listitem")
    .filter({ hasText: /^move -?[\d.]+ → -?[\d.]+$/ })
    .waitFor();

  const last = await tick();
  await history.getByRole("img").click({ position: { x: 200, y: 40 } });
  await eventually(async () => assert.ok((await tick()) < last));
  await tab("Changes");
  await page.getByRole("button", { name: /^position \d+/ }).click();
  await page.getByRole("row").filter({ hasText: "x" }).first().locator("ins").first().waitFor();
  await page.getByLabel("From tick").fill("99999999");
  await page
    .getByRole("alert")
    .filter({ hasText: /99,?999,?999/ })
    .waitFor();
});

test("an entity among the changes is the simulation's, whichever world was chosen", async (t) => {
  const { page, pause, field, tab } = await explore(t, swarm("--entities=300"));
  await pause();
  await field("World").selectOption("cosmetic");
  await tab("Changes");
  await holds(field("World"), "simulation");
  await page.getByRole("button", { name: /^position / }).click();
  await page.getByRole("gridcell", { name: /^x / }).first().click();
  await field("position.x").waitFor();
});

test("a query gives a table and a plot, and a mistake is pointed at", async (t) => {
  const { page, pause, tab, field } = await explore(t, swarm("--entities=300"));
  await pause();
  await tab("Query");
  const text = page.getByRole("textbox", { name: "Query" });
  await text.fill("position, !agnet");
  await page.getByRole("alert").filter({ hasText: "agnet" }).waitFor();
  assert.match(await page.getByRole("alert").filter({ hasText: "agnet" }).textContent(), /^position, !agnet\n {11}\^ /);

  await text.fill("position, ship");
  await page.getByText("1 match", { exact: true }).waitFor();
  await page.getByRole("columnheader", { name: "ship.charge" }).waitFor();
  await page.getByRole("gridcell").first().click();
  await holds(field("position.x"), await page.getByRole("gridcell").nth(1).textContent());

  await text.fill("position, agent");
  await page.getByLabel("Show as").selectOption("Plot");
  await eventually(async () => assert.ok((await page.locator("path.dots").getAttribute("d")).split("M").length > 200));
  await page.getByRole("img", { name: /matches/ }).click();
  await field("agent.brood").waitFor();
});

test("the keyboard alone reaches the last of a million entities, with only a screenful made", async (t) => {
  const { page, field } = await explore(t, swarm("--entities=1000000"));
  await page.getByRole("treeitem").first().waitFor();
  await page.keyboard.press("Space");
  await page.getByText("paused", { exact: true }).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("agent");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Tab");
  await page.keyboard.press("End");
  const selected = page.getByRole("treeitem", { selected: true });
  await selected.filter({ hasText: /^(99\d{4}|10\d{5})v/ }).waitFor();
  await field("agent.brood").waitFor();
  assert.ok((await page.getByRole("treeitem").count()) < 40);

  await page.getByRole("tree").evaluate((list) => list.scrollTo(0, list.scrollHeight / 2));
  await page
    .getByRole("treeitem")
    .first()
    .filter({ hasText: /^(49|50)\d{4}v/ })
    .waitFor();
  await page.keyboard.press("6");
  await page
    .getByRole("row")
    .filter({ hasText: /^position.* MB$/ })
    .waitFor();
});

test("the schedule shows reasons and times, and a save can be downloaded and loaded", async (t) => {
  const { page, pause, tab, press, tick } = await explore(t, swarm("--entities=300"));
  await tab("Schedule");
  await page.locator(".edge text").filter({ hasText: "position" }).first().waitFor();
  await page
    .locator(".system .time")
    .filter({ hasText: /[1-9].* [µm]s/ })
    .first()
    .waitFor();
  await tab("Network");
  await page.getByText("not in a match").waitFor();

  await pause();
  const [download] = await Promise.all([page.waitForEvent("download"), press("Download a save")]);
  assert.equal(download.suggestedFilename(), `tick-${await tick()}.save`);
  const flags = ["--headless", "--ticks=0", "--load", await download.path()];
  assert.match(execFileSync(join(programs, "takt-swarm"), flags, { encoding: "utf8" }), /^\d{3} entities/);
});

test("entities of the colony are spawned, named as text, nested, changed and destroyed", async (t) => {
  const { page, pause, press, field, tab } = await explore(t, ["takt-colony", "--ticks=1000000"]);
  await pause();
  await press("Spawn");
  await page.getByLabel("Component to add").selectOption("takt.name");
  await press("Add");
  const markup = `<img src=x onerror="document.title='run'">`;
  await enter(page.getByRole("textbox", { name: /^takt\.name/ }), markup);
  const parent = page.getByRole("treeitem").filter({ hasText: markup });
  await parent.waitFor();
  assert.equal(await page.locator("img").count(), 0);

  await press("Spawn child");
  await page.getByRole("treeitem", { level: 2, selected: true }).waitFor();
  for (const component of ["bag", "order"]) {
    await page.getByLabel("Component to add").selectOption(component);
    await press("Add");
    await page.getByRole("button", { name: component, exact: true }).waitFor();
  }
  await press("goods");
  await page.getByLabel("New key of bag.goods").fill("wood");
  await press("Add to goods");
  await enter(page.getByLabel("New key of bag.goods"), "stone");
  await holds(field('bag.goods["stone"]'), "0");
  await enter(field('bag.goods["wood"]'), "07");
  await holds(field('bag.goods["wood"]'), "7");
  await field("order.task").selectOption("haul");
  await page.getByRole("button", { name: "haul", exact: true }).waitFor();
  await press("Remove order");
  await field("order.task").waitFor({ state: "detached" });

  await parent.click();
  await page.getByRole("heading", { name: markup }).waitFor();
  await press("Destroy");
  await page.getByText("not alive").waitFor();
  await parent.waitFor({ state: "detached" });
  await tab("Resources");
  await page.getByRole("heading", { name: "Resources" }).waitFor();
});

test("a match is read-only, and has network figures", async (t) => {
  const relay = await startProgram(t, "takt-relay", ["--port=0", "--address=127.0.0.1"], /^listening on (\S+)/);
  const command = ["takt-swarm", "--headless", "--threads=1", "--entities=100", `--join=${relay.found}`];
  const { page, tab, find, field } = await explore(t, command);
  await page.getByText(/^Read-only/).waitFor();
  await find("agent");
  assert.equal(await field("position.x").isEditable(), false);
  for (const name of ["Pause (Space)", "Spawn", "Destroy"]) {
    assert.equal(await page.getByRole("button", { name, exact: true }).isEnabled(), false);
  }
  await tab("Network");
  await page.getByText("playing", { exact: true }).waitFor();
});

test("a dead program shows as such, and the page comes back with the next", async (t) => {
  const { page, url, stop, find } = await explore(t, swarm("--entities=300"));
  await find("agent");
  await stop();
  await page.getByText("offline").waitFor();
  await serve(t, swarm("--entities=5"), new URL(url).port);
  await page.getByText("has restarted").waitFor();
  await page.getByText("Select an entity").waitFor();
  await page.getByText(/^\d\d? entities/).waitFor();
});

test("it is light or dark as the system is, until the user chooses", async (t) => {
  const { page, press } = await explore(t, swarm("--entities=10"), { colorScheme: "dark" });
  const isDark = async () => pixelsOf(await page.screenshot()).at(2, 2)[0] < 60;
  await page.getByRole("treeitem").first().waitFor();
  assert.equal(await isDark(), true);
  await press("Light or dark");
  await page.reload();
  await page.getByRole("treeitem").first().waitFor();
  assert.equal(await isDark(), false);
});
