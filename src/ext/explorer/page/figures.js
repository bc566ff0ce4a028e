// Memory by type, the counters, and a match's network.

import { html, keyedList, setText, table } from "./dom.js";
import { bytes, whole } from "./format.js";
import { Plot } from "./plot.js";
import { call } from "./rpc.js";
import { state } from "./state.js";

/** @import { MemoryRow, Network, View } from "./protocol.js" */
/** @typedef {{ name: string, values: number[] }} Series */

/**
 * A small plot for each series, which ends at zero.
 * @param {Element} parent
 * @returns {(all: Series[]) => void}
 */
function plotList(parent) {
  return keyedList(
    parent,
    (series) => series.name,
    ({ name }) => {
      const [heading, plot] = [html("h3"), new Plot(name, "line")];
      const element = html("div", { class: "value" }, heading, plot.element);
      parent.append(element); // It is measured before its first drawing.
      return {
        element,
        update({ values }) {
          setText(heading, `${name}: ${values.at(-1)?.toLocaleString("en") ?? ""}`);
          plot.drawSeries(1 - values.length, values);
        },
      };
    },
  );
}

/**
 * @param {MemoryRow} type
 * @param {number} total
 */
function memoryRow(type, total) {
  const filled = type.pages === 0 ? "" : `${whole((100 * type.count) / (64 * type.pages))}%`;
  const numbers = [whole(type.count), bytes(type.size), filled, bytes(type.bytes)];
  return html(
    "tr",
    {},
    html("td", {}, type.name, html("span", { class: "muted" }, ` ${type.remarks.join(", ")}`)),
    ...numbers.map((text) => html("td", { class: "number" }, text)),
    html("td", {}, html("meter", { value: type.bytes / (total || 1), "aria-label": "Share of all" })),
  );
}

/** @returns {View} */
export function memoryView() {
  const [heading, rows, plots] = [html("h2"), html("tbody"), html("div", { class: "cards columns" })];
  const showCounters = plotList(plots);
  const types = table(["Type", " Values", " Each", " Pages filled", " Memory", ""], rows);
  return {
    element: html("div", { class: "scrolls" }, heading, types, html("h2", {}, "Counters, by tick"), plots),
    async refresh() {
      const [memory, { counters }] = await Promise.all([call("memory", { world: state.world }), call("counters", {})]);
      setText(heading, `${bytes(memory.bytes)} in all`);
      rows.replaceChildren(...memory.types.map((type) => memoryRow(type, memory.bytes)));
      showCounters(counters);
    },
  };
}

/** @param {Network} match */
function networkFacts(match) {
  const facts = {
    State: match.state.replaceAll("_", " "),
    Players: whole(match.players),
    "Confirmed tick": whole(match.confirmed_tick),
    Ping: `${whole(match.ping_ms)} ms`,
    "Input delay": whole(match.input_delay),
    "Late inputs": whole(match.late_inputs),
    Rollbacks: whole(match.rollbacks),
    "Rollback depth": whole(match.rollback_depth),
    Up: `${bytes(match.up.bytes_a_second)}/s, ${whole(100 * match.up.loss)}% lost`,
    Down: `${bytes(match.down.bytes_a_second)}/s, ${whole(100 * match.down.loss)}% lost`,
  };
  return Object.entries(facts).map(([name, text]) => html("div", {}, html("dt", {}, name), html("dd", {}, text)));
}

/** @returns {View} */
export function networkView() {
  const [facts, plots, events] = [html("dl"), html("div", { class: "cards columns" }), html("tbody")];
  const none = html("p", { class: "hint" }, "The program is not in a match on a relay.");
  const body = html("div", {}, facts, plots, html("h2", {}, "Events"), table([" Tick", "Event"], events));
  const showPlots = plotList(plots);
  /** @type {Network[]} */
  let recent = [];
  return {
    element: html("div", { class: "scrolls" }, none, body),
    async refresh() {
      const match = await call("network", {});
      [none.hidden, body.hidden] = [match !== null, match === null];
      if (match === null) return;
      recent = [...recent.slice(-299), match];
      facts.replaceChildren(...networkFacts(match));
      showPlots([
        { name: "Ping, ms", values: recent.map((each) => Math.round(each.ping_ms)) },
        { name: "Bytes down a second", values: recent.map((each) => Math.round(each.down.bytes_a_second)) },
        { name: "Rollback depth", values: recent.map((each) => each.rollback_depth) },
      ]);
      events.replaceChildren(
        ...match.events.map(({ tick, text }) =>
          html("tr", {}, html("td", { class: "number" }, whole(tick)), html("td", {}, text)),
        ),
      );
    },
  };
}
