// takt::web, through the program in tests/ext/web.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { build, eventually, openPage, pixelsOf, serveFiles } from "./support.js";

const orange = PNG.sync.write({ width: 1, height: 1, data: Buffer.from([255, 128, 0, 255]) });

async function openScene(t, options) {
  const page = await openPage(t, `${await serveFiles(t, join(build, "web/bin"))}scene.html`, options);
  await page.waitForFunction(() => window.scene);
  const start = (selector = "canvas", bytes = orange) =>
    page.evaluate(
      ([selector, bytes]) => {
        window.scene.FS.writeFile("image.png", new Uint8Array(bytes));
        window.scene.callMain([selector, "image.png"]);
      },
      [selector, [...bytes]],
    );
  const prints = async (...lines) => {
    await page.waitForFunction((count) => window.printed.length >= count, lines.length);
    assert.deepEqual(await page.evaluate(() => window.printed.splice(0)), lines);
  };
  return { page, start, prints };
}

async function showsTheScene(page, scale = 1) {
  const expected = [
    ["a filled quad", 5, 5, [255, 0, 0]],
    ["half covering", 15, 5, [128, 128, 178]],
    ["added light", 25, 5, [100, 0, 100]],
    ["the top left texel", 32, 2, [255, 0, 0]],
    ["the top right texel", 37, 2, [0, 255, 0]],
    ["the bottom left texel", 32, 7, [0, 0, 255]],
    ["a tinted part", 45, 5, [0, 255, 128]],
    ["the top left texel, turned", 57, 2, [255, 0, 0]],
    ["the top right texel, turned", 57, 7, [0, 255, 0]],
    ["a destroyed texture", 65, 5, [0, 0, 100]],
    ["a texture from a file", 75, 5, [255, 128, 0]],
    ["the background", 40, 30, [0, 0, 100]],
  ];
  await eventually(async () => {
    const picture = pixelsOf(await page.locator("canvas").screenshot());
    for (const [what, x, y, colour] of expected) {
      const seen = picture.at(x * scale, y * scale);
      assert.ok(
        seen.every((part, i) => Math.abs(part - colour[i]) <= 1),
        `${what} is ${seen}`,
      );
    }
  });
}

test("draws fills, textures, tints and both ways of blending, also after a lost context", async (t) => {
  const { page, start } = await openScene(t);
  await start();
  await showsTheScene(page);
  await page.locator("canvas").evaluate(async (canvas) => {
    const control = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const event = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve, 50)));
    await Promise.all([event("webglcontextlost"), control.loseContext()]);
    await Promise.all([event("webglcontextrestored"), control.restoreContext()]);
  });
  await showsTheScene(page);
});

test("counts CSS pixels on a dense display, draws all of its own, and follows the style", async (t) => {
  const { page, start, prints } = await openScene(t, { deviceScaleFactor: 2 });
  await start();
  await showsTheScene(page, 2);
  await prints("size 80 40");
  assert.equal(await page.locator("canvas").getAttribute("width"), "160");
  await page.locator("canvas").evaluate((canvas) => canvas.setAttribute("style", "width: 100px; height: 50px"));
  await prints("size 100 50");
  await showsTheScene(page, 2);
});

test("reports keys, buttons, fingers and the wheel, and nothing sticks", async (t) => {
  const { page, start, prints } = await openScene(t, { hasTouch: true });
  await start();
  await prints("size 80 40");
  await page.keyboard.down("w");
  await page.keyboard.down("w");
  await page.keyboard.press("Tab");
  await prints("W down", "W up");

  await page.mouse.move(30, 20);
  await page.mouse.down({ button: "right" });
  await prints("button 2 at 30 20");
  await page.mouse.wheel(0, -200);
  await prints("wheel 2");
  await page.mouse.move(600, 600);
  await page.mouse.up({ button: "right" });
  await prints("button 2 up");
  await page.touchscreen.tap(12, 34);
  await prints("button 0 at 12 34", "button 0 up");
});

test("names what is wrong, and can be closed by a slot and opened again", async (t) => {
  const { page, start, prints } = await openScene(t);
  for (const selector of ["#nothing", "input", "(("]) {
    await start(selector);
    await prints(`${selector}: matches no canvas of the page`);
  }
  await start("canvas", Buffer.from("text"));
  await prints("image.png: is not a PNG or JPEG image");
  await start();
  await prints("size 80 40");
  await page.keyboard.press("Escape");
  await page.keyboard.press("w");
  await prints("closed");
  await start();
  await showsTheScene(page);
});
