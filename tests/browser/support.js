// Starts Chromium, the project's programs and a server of files, all on this machine's loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const build = resolve(import.meta.dirname, "../../build");
export const programs = process.env.TAKT_PROGRAMS ?? join(build, "release/bin");
export const scratch = mkdtempSync(join(tmpdir(), "takt-browser-"));
/** Generous, since a software renderer on a busy machine is slow. No test depends on speed. */
const patience = 60_000;

const browser = await chromium.launch({
  executablePath: process.env.TAKT_CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
  args: ["--enable-unsafe-swiftshader", "--disable-quic"],
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A page whose test fails if it throws, breaks its security policy, or asks another server for anything. */
export async function openPage(test, url, { stopTime = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const page = await context.newPage();
  page.setDefaultTimeout(patience);
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (line) => /Content Security Policy|WebGL: INVALID/.test(line.text()) && faults.push(line.text()));
  page.on("request", (sent) => new URL(sent.url()).origin !== new URL(url).origin && faults.push(sent.url()));
  test.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  if (stopTime) await page.clock.pauseAt(0);
  await page.goto(url);
  return page;
}

/** Serves the files of one folder, with no header but their type. Returns its address. */
export async function serveFiles(test, folder) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
  const server = createServer(({ url }, response) => {
    const name = basename(url.split("?")[0]) || "index.html";
    try {
      const bytes = readFileSync(join(folder, name));
      response.writeHead(200, { "Content-Type": types[extname(name)] }).end(bytes);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

/** Runs a program until the test ends, and returns once it has printed a line that matches. */
export async function startProgram(test, name, flags, pattern) {
  const env = { ...process.env, XDG_RUNTIME_DIR: scratch };
  const child = spawn(join(programs, name), flags, { cwd: scratch, env, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  const stop = () => child.kill("SIGKILL") && ended;
  test.after(stop);
  for await (const line of createInterface(child.stdout)) {
    const found = pattern.exec(line)?.[1];
    if (found === undefined) continue;
    child.stdout.resume();
    return { found, stop };
  }
  throw new Error(`${name} ended without printing ${pattern}`);
}

/** Tries `check` until it stops throwing. */
export async function eventually(check) {
  for (const start = Date.now(); ; await sleep(50)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() - start > patience) throw error;
    }
  }
}

/** A PNG's size, and the red, green and blue at a place. */
export function pixelsOf(bytes) {
  const { width, height, data } = PNG.sync.read(bytes);
  return { width, height, at: (x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)] };
}
