// One view at a time, chosen by tabs. The address remembers which.

import { html } from "./dom.js";
import { state } from "./state.js";

/** @import { View } from "./protocol.js" */

/** @param {Record<string, View>} views By title. */
export function tabs(views) {
  const titles = Object.keys(views);
  const panel = html("div", { class: "panel", role: "tabpanel" });
  const buttons = titles.map((title, index) =>
    html("button", { type: "button", role: "tab", title: `Key ${index + 1}`, click: () => choose(index) }, title),
  );
  const list = html("div", { role: "tablist", "aria-label": "Views" }, ...buttons);
  let chosen = 0;
  const title = () => titles[chosen] ?? "";
  const view = () => /** @type {View} */ (views[title()]);

  /** @param {number} index */
  function choose(index) {
    chosen = (index + titles.length) % titles.length;
    for (const [i, each] of buttons.entries()) {
      each.ariaSelected = String(i === chosen);
      each.tabIndex = i === chosen ? 0 : -1;
    }
    for (const each of Object.values(views)) each.element.hidden = each !== view();
    panel.ariaLabel = title();
    history.replaceState(null, "", `#${title()}`);
    state.refresh();
  }

  list.addEventListener("keydown", ({ key }) => {
    if (key !== "ArrowLeft" && key !== "ArrowRight") return;
    choose(chosen + (key === "ArrowLeft" ? -1 : 1));
    buttons[chosen]?.focus();
  });
  panel.append(...Object.values(views).map((each) => each.element));
  choose(Math.max(titles.indexOf(location.hash.slice(1)), 0));
  const keys = Object.fromEntries(buttons.map((each, index) => [index + 1, () => each.click()]));
  return { list, panel, keys, title, view };
}
