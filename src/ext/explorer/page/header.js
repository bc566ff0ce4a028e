// The top of the page: which program this is, whether it answers, and its time.

import { button, faultLine, html, setText } from "./dom.js";
import { counted } from "./format.js";
import { token } from "./rpc.js";
import { act } from "./state.js";
import { timeline } from "./timeline.js";

/** @import { Status } from "./protocol.js" */

async function downloadSave() {
  const response = await fetch("save", { headers: { Authorization: `Bearer ${token}` } });
  if (!response.ok) throw new Error(await response.text());
  const download = /filename="?([^"]+)/.exec(response.headers.get("Content-Disposition") ?? "")?.[1] ?? "takt.save";
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The system's choice holds until the user makes one. */
function themeButton() {
  const root = document.documentElement;
  root.style.colorScheme = localStorage.getItem("theme") ?? "";
  const flip = () => {
    const now = root.style.colorScheme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light");
    root.style.colorScheme = now === "dark" ? "light" : "dark";
    localStorage.setItem("theme", root.style.colorScheme);
  };
  return button("Light or dark", flip, "theme");
}

export function header() {
  const [title, fault] = [html("h1", {}, "Takt"), faultLine()];
  const [badge, facts] = [html("span", { class: "badge" }), html("span", { class: "muted facts" })];
  const notice = html("p", { class: "notice", role: "status" });
  const time = timeline(fault);
  const save = button("Download a save", () => act(fault, downloadSave));
  const controls = html("fieldset", { class: "bar wide" }, time.element, facts, save);
  let restartedAt = -Infinity;

  /** @param {string} word */
  function showBadge(word) {
    setText(badge, word);
    badge.dataset.state = word;
  }

  return {
    element: html("header", {}, html("div", { class: "bar" }, title, badge, controls, themeButton()), notice, fault),
    keys: time.keys,
    restarted() {
      restartedAt = performance.now();
      setText(fault, "");
    },
    /** @param {Status} status */
    update(status) {
      document.title = `${status.title} · explorer`;
      setText(title, status.title);
      showBadge(status.paused ? "paused" : "running");
      const counts = [counted(status.entities, "entity", "entities"), counted(status.threads, "thread", "threads")];
      setText(facts, [...counts, ...status.modes].join(" · "));
      const restart = performance.now() - restartedAt < 10_000 ? "The program has restarted. " : "";
      setText(notice, restart + (status.read_only === null ? "" : `Read-only: ${status.read_only}`));
      controls.disabled = false;
      time.update(status);
    },
    /** @param {string} reason */
    lost(reason) {
      showBadge("offline");
      setText(notice, reason);
      controls.disabled = true;
    },
  };
}
