// One field over the kept ticks, and who changed it.

import { button, faultLine, html, setText } from "./dom.js";
import { whole } from "./format.js";
import { Plot } from "./plot.js";
import { call, Refusal } from "./rpc.js";
import { act, orRefusal, state, writable } from "./state.js";

/** @import { Methods, Place, View, Writer } from "./protocol.js" */

/** @param {Writer} writer */
function writerLine({ by, system, before, after }) {
  const who =
    { system, commands: `commands of ${system}`, app: "the app itself", outside: "an edit between ticks" }[by] ?? "";
  const change = html("span", { class: "code" }, ` ${before ?? "absent"} → ${after ?? "absent"}`);
  return html("li", {}, html("strong", {}, who), change);
}

/** @param {Methods["blame"][1]} answer */
function blameLines({ tick, reproduced, writers }) {
  if (tick === null) return [html("p", {}, "It did not change in the kept ticks.")];
  const doubt = "The rerun gave another value, so a system depends on more than state. The self-check finds it.";
  return [
    html("p", {}, `From tick ${whole(tick - 1)} to ${whole(tick)}:`),
    html("ol", {}, ...writers.map(writerLine)),
    html("p", { class: "fault" }, reproduced ? "" : doubt),
  ];
}

/** @returns {View} */
export function fieldHistoryView() {
  /** @type {Place | null} */
  let shown = null;
  let first = 0;
  const [title, fault, hint] = [html("h2", { class: "wide code" }), faultLine(), html("p", { class: "hint" })];
  const writers = html("div", { class: "writers", role: "status" });
  const plot = new Plot("The field at each kept tick", "line", (index) => {
    if (writable()) act(fault, () => call("seek", { tick: first + index }));
  });
  const blame = button("Who changed it?", () =>
    act(fault, async () => {
      if (shown) writers.replaceChildren(...blameLines(await call("blame", shown)));
    }),
  );
  const close = () => {
    state.watched = null;
    state.refresh();
  };
  const bar = html("div", { class: "bar" }, title, blame, button("Close the history", close, "close"));
  const body = html("div", { class: "beside" }, hint, plot.element, writers);
  const element = html("section", { class: "dock", "aria-label": "History", hidden: true }, bar, fault, body);

  async function refresh() {
    if (shown !== state.watched) {
      writers.replaceChildren();
      setText(fault, "");
    }
    shown = state.watched;
    element.hidden = shown === null;
    if (shown === null) return;
    setText(title, `${shown.entity ?? ""} ${shown.path}`.trim());
    blame.disabled = !writable();
    const series = await orRefusal(call("series", shown));
    const empty = series instanceof Refusal || series.values.every((value) => value === null);
    setText(hint, series instanceof Refusal ? series.message : empty ? "There is no number to plot." : "");
    plot.element.hidden = empty;
    if (empty) return;
    first = series.first;
    plot.drawSeries(first, series.values, (state.status?.tick ?? 0) - first);
  }

  return { element, refresh };
}
