// Puts the page together, and keeps asking the program for what is in sight.

import { changesView } from "./changes.js";
import { detailsView } from "./details.js";
import { html, setOptions } from "./dom.js";
import { entitiesView } from "./entities.js";
import { fieldHistoryView } from "./field_history.js";
import { memoryView, networkView } from "./figures.js";
import { header } from "./header.js";
import { queryView } from "./query.js";
import { resourcesView } from "./resources.js";
import { call, Unreachable } from "./rpc.js";
import { scheduleView } from "./schedule.js";
import { select, state } from "./state.js";
import { tabs } from "./tabs.js";

const top = header();
const views = tabs({
  Entities: entitiesView(),
  Query: queryView(),
  Resources: resourcesView(),
  Changes: changesView(),
  Schedule: scheduleView(),
  Memory: memoryView(),
  Network: networkView(),
});
const withDetails = ["Entities", "Query", "Changes"];
const [details, fieldHistory] = [detailsView(), fieldHistoryView()];
const world = html("select", { "aria-label": "World", change: chooseWorld });
setOptions(world, ["simulation", "cosmetic"]);
const middle = html("div", { class: "middle" }, views.panel, details.element);
const main = html("main", {}, html("nav", {}, views.list, world), middle, fieldHistory.element);
document.body.replaceChildren(top.element, main);

function chooseWorld() {
  state.world = world.value === "cosmetic" ? "cosmetic" : "simulation";
  select(null);
}

addEventListener("keydown", (event) => {
  const within = (/** @type {string} */ selector) => event.target instanceof Element && event.target.closest(selector);
  const typing = within("input:not([type=range], [type=checkbox]), select");
  if (typing instanceof HTMLElement && event.key === "Escape") {
    event.preventDefault(); // A search box would be emptied.
    typing.blur();
  }
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === " " && within("button, [type=checkbox]")) return;
  const focusText = () => views.view().element.querySelector("input")?.focus();
  /** @type {Record<string, () => void>} */
  const keys = { ...top.keys, ...views.keys, "/": focusText };
  if (!keys[event.key]) return;
  event.preventDefault();
  keys[event.key]?.();
});

async function refreshStatus() {
  const status = await call("status", {});
  if (state.status && state.status.run !== status.run) {
    // Its handles mean nothing in the new run.
    [state.selected, state.watched] = [null, null];
    top.restarted();
  }
  state.status = status;
  top.update(status);
}

/** Returns whether the program answered. */
async function refreshAll() {
  // Only the simulation has changes, and their handles would name other entities in the cosmetic world.
  world.disabled = views.title() === "Changes";
  if (world.disabled && state.world !== "simulation") {
    world.value = "simulation";
    chooseWorld();
  }
  details.element.hidden = !withDetails.includes(views.title());
  const inSight = [views.view(), fieldHistory, details].filter((view) => view !== details || !view.element.hidden);
  const outcomes = await Promise.allSettled([refreshStatus(), ...inSight.map((view) => view.refresh())]);
  const faults = outcomes.flatMap((outcome) => (outcome.status === "rejected" ? [outcome.reason] : []));
  const lost = faults.find((fault) => fault instanceof Unreachable);
  const advice = lost?.status === 401 ? "Open the address that it printed." : "This page keeps trying.";
  if (lost) top.lost(`${lost.message.trim()} ${advice}`);
  else for (const fault of faults) reportError(fault);
  main.inert = lost !== undefined;
  return !lost;
}

let wake = () => {};
state.refresh = () => wake();
addEventListener("resize", state.refresh);
document.addEventListener("visibilitychange", state.refresh);

/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

for (;;) {
  const woken = new Promise((resolve) => {
    wake = () => resolve(undefined);
  });
  const start = performance.now();
  const answered = await refreshAll();
  // The program answers on its own thread, so a view that is dear to answer is asked for less often.
  const pause = answered ? Math.max(state.status?.paused ? 400 : 100, 3 * (performance.now() - start)) : 1000;
  await Promise.all([sleep(16), Promise.race([woken, sleep(document.hidden ? 5000 : Math.min(pause, 5000))])]);
}
