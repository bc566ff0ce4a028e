// takt-swarm as static files, beside the native program.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, eventually, openPage, pixelsOf, programs, scratch, serveFiles } from "./support.js";

// A software renderer takes long over a large picture, so time passes only when asked, and on a small canvas.
async function openGame(t, search) {
  const url = (await serveFiles(t, join(build, "web/site"))) + search;
  const page = await openPage(t, url, { stopTime: true, viewport: { width: 1280, height: 800 } });
  const canvas = page.locator("canvas");
  const run = async (milliseconds, size = "width: 32px; height: 18px") => {
    await canvas.evaluate((element, size) => element.setAttribute("style", size), size);
    await page.clock.runFor(milliseconds);
  };
  const picture = async () => {
    await run(16, "width: 1280px; height: 720px");
    return pixelsOf(await canvas.screenshot());
  };
  return { page, run, picture, output: page.locator("output") };
}

const started = (page) => page.locator("output:empty").waitFor({ state: "attached" });

/** The share of an area's pixels for which `counts` holds. */
function shareOf([left, top, width, height], counts) {
  let count = 0;
  for (let y = top; y < top + height; ++y) for (let x = left; x < left + width; ++x) count += counts(x, y) ? 1 : 0;
  return count / (width * height);
}

const brightness = ([red, green, blue]) => Math.max(red, green, blue);

test("a natively recorded replay plays to the same hash and picture, without cross-origin isolation", async (t) => {
  const [replay, shot] = [join(scratch, "game.replay"), join(scratch, "game.png")];
  const flags = ["--headless", "--entities=10000", "--seed=5", "--ticks=150", "--record", replay, "--screenshot", shot];
  const printed = execFileSync(join(programs, "takt-swarm"), flags, { encoding: "utf8" });

  const { page, run, picture, output } = await openGame(t, "?entities=0");
  await started(page);
  assert.equal(await page.evaluate(() => crossOriginIsolated), false);
  await page.getByLabel("Play a replay").setInputFiles(replay);
  await eventually(async () => assert.equal(await page.getByLabel("Play a replay").inputValue(), ""));
  await run(2600);
  assert.equal(await output.textContent(), printed.trim().split("\n").at(-1));

  // The camera and the sparks depend on when frames fell. The map and the score show state alone.
  const [web, native] = [await picture(), pixelsOf(readFileSync(shot))];
  const lit = (of, area) => shareOf(area, (x, y) => brightness(of.at(x, y)) > 110);
  const [map, score, field] = [
    [1090, 20, 170, 170],
    [20, 20, 220, 95],
    [260, 0, 800, 660],
  ];
  for (const area of [map, score]) {
    const unlike = shareOf(area, (x, y) => Math.abs(brightness(native.at(x, y)) - brightness(web.at(x, y))) > 70);
    assert.ok(lit(native, area) > 0.05 && unlike < lit(native, area) / 5, `${unlike} of ${area} differs`);
  }
  const ratio = lit(web, field) / lit(native, field);
  assert.ok(ratio > 0.7 && ratio < 1.4, `${ratio} times as much of the field is lit`);
});

test("the keyboard plays and rewinds", async (t) => {
  const { page, run, picture } = await openGame(t, "?entities=500");
  await started(page);
  const gauges = async () => {
    const seen = await picture();
    const [nova, history] = [114, 134].map((y) => shareOf([100, y, 130, 1], (x) => brightness(seen.at(x, y)) > 180));
    return { novaReady: nova === 1, hasHistory: history > 0 };
  };
  await run(1000);
  await page.keyboard.press("e");
  await run(100);
  assert.deepEqual(await gauges(), { novaReady: false, hasHistory: true });
  await page.keyboard.down("r");
  await run(200);
  assert.deepEqual(await gauges(), { novaReady: true, hasHistory: true });
  await run(500);
  assert.equal((await gauges()).hasHistory, false);
});

test("a wrong number or file is named, as text, and the page goes on", async (t) => {
  const { page } = await openGame(t, "?entities=-3");
  await page.getByText(/--entities.*-3/).waitFor();
  const file = {
    name: "<b>notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("This is no replay, but it is long."),
  };
  await page.getByLabel("Play a replay").setInputFiles(file);
  await page.getByText(/<b>notes\.txt.*replay/).waitFor();
  await page.getByLabel("Agents").fill("10");
  await page.getByRole("button", { name: "New game" }).click();
  await started(page);
});
