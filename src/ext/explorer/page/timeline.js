// Pausing, stepping, and dragging time back.

import { button, html, setText } from "./dom.js";
import { whole } from "./format.js";
import { call } from "./rpc.js";
import { act, state } from "./state.js";

/** @import { Part, Status } from "./protocol.js" */

/**
 * @param {Element} fault
 * @returns {Part<Status> & { keys: Record<string, () => void> }}
 */
export function timeline(fault) {
  /** @type {number | null} Where the slider was last put. One seek is on its way at a time. */
  let goal = null;
  let dragging = false;

  /** @param {number} tick */
  async function seek(tick) {
    const idle = goal === null;
    goal = tick;
    for (let sent = -1; idle && goal !== null; ) {
      sent = goal;
      await act(fault, () => call("seek", { tick: sent }));
      if (goal === sent) goal = null;
    }
  }

  const pause = button("Pause (Space)", () => act(fault, () => call("pause", {})), "pause");
  const resume = button("Resume (Space)", () => act(fault, () => call("resume", {})), "play");
  const back = button("Back one tick (,)", () => seek((goal ?? state.status?.tick ?? 1) - 1), "back");
  const step = button("Step one tick (.)", () => act(fault, () => call("step", {})), "step");
  const slider = html("input", { type: "range", "aria-label": "Tick" });
  slider.addEventListener("input", () => seek(slider.valueAsNumber));
  slider.addEventListener("pointerdown", () => {
    dragging = true;
    pause.click(); // Or the kept ticks would move away under the pointer.
  });
  for (const end of ["pointerup", "pointercancel"]) {
    addEventListener(end, () => {
      dragging = false;
    });
  }
  const [first, tick] = [html("span", { class: "muted code" }), html("output", { class: "tick code" })];
  tick.ariaLive = "off";

  return {
    element: html("div", { class: "timeline" }, back, pause, resume, step, first, slider, tick),
    keys: { " ": () => (pause.hidden ? resume : pause).click(), ",": () => back.click(), ".": () => step.click() },
    update(status) {
      const locked = status.read_only !== null;
      const kept = status.history ?? { first: status.tick, last: status.tick };
      const [shown, hidden] = status.paused ? [resume, pause] : [pause, resume];
      const hadFocus = document.activeElement === hidden;
      [shown.hidden, hidden.hidden] = [false, true];
      if (hadFocus) shown.focus();
      pause.disabled = resume.disabled = step.disabled = locked;
      back.disabled = locked || status.tick <= kept.first;
      slider.disabled = locked || status.history === null;
      slider.title = status.no_history ?? "";
      [slider.min, slider.max] = [String(kept.first), String(kept.last)];
      if (!dragging && goal === null) slider.value = String(status.tick);
      setText(first, whole(kept.first));
      setText(tick, `tick ${whole(status.tick)}`);
    },
  };
}
