// The systems: who waits for whom and why, and what each costs.

import { faultLine, html, keyedList, setText, svg, table } from "./dom.js";
import { duration } from "./format.js";
import { layOut, withoutImplied } from "./graph_layout.js";
import { call } from "./rpc.js";
import { act, writable } from "./state.js";

/** @import { Part, System, View } from "./protocol.js" */

const [rowHeight, boxHeight, letterWidth] = [44, 38, 7.3];

/**
 * @param {string} text
 * @param {number} most
 */
const cut = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

/** @param {{ row: number }} slot */
const yOf = ({ row }) => row * rowHeight + boxHeight / 2 + 4;

/**
 * @param {{ x: number, row: number }[]} route
 * @param {string} reason
 */
function edgePicture(route, reason) {
  let [d, lastX, lastY] = ["", 0, 0];
  for (const [i, slot] of route.entries()) {
    const y = yOf(slot) + (i === 0 ? boxHeight / 2 : i === route.length - 1 ? -boxHeight / 2 : 0);
    d += i === 0 ? `M${slot.x} ${y}` : `C${lastX} ${(lastY + y) / 2} ${slot.x} ${(lastY + y) / 2} ${slot.x} ${y}`;
    [lastX, lastY] = [slot.x, y];
  }
  const bend = route.at(-2) ?? { x: 0, row: 0 };
  const text = svg("text", { x: bend.x, y: yOf(bend) + 4 }, cut(reason, 30));
  return svg("g", { class: "edge" }, svg("title", {}, reason), svg("path", { d: `${d}m-4-5l4 5 4-5` }), text);
}

/**
 * @param {System[]} systems Those of one stage, in serial order.
 * @returns {Part<System[]>}
 */
function graph(systems) {
  const places = new Map(systems.map(({ name }, index) => [name, index]));
  const waiting = systems.flatMap(({ waits }, to) =>
    waits
      .map(({ system, reason }) => ({ from: places.get(system) ?? to, to, reason }))
      .filter(({ from }) => from < to)
      .map((edge) => ({ ...edge, labelWidth: cut(edge.reason, 30).length * letterWidth * 0.9 })),
  );
  const edges = withoutImplied(waiting);
  const widths = systems.map(({ name }) => Math.max(cut(name, 28).length, 8) * letterWidth + 20);
  const { boxes, routes, width, rows } = layOut(widths, edges);
  const times = boxes.map((box) => svg("text", { class: "time", x: box.x, y: yOf(box) + 13 }));
  const pictures = boxes.map((box, i) => {
    const { name = "", reads = [], writes = [], waits = [] } = systems[i] ?? {};
    const reasons = waits.map(({ system, reason }) => `\nwaits for ${system}: ${reason}`).join("");
    return svg(
      "g",
      { class: "system" },
      svg("title", {}, `${name}\nreads: ${reads.join(", ")}\nwrites: ${writes.join(", ")}${reasons}`),
      svg("rect", {
        x: box.x - box.width / 2,
        y: yOf(box) - boxHeight / 2,
        width: box.width,
        height: boxHeight,
        rx: 6,
      }),
      svg("text", { x: box.x, y: yOf(box) - 3 }, cut(name, 28)),
      times[i] ?? "",
    );
  });
  const arrows = routes.map((route, i) => edgePicture(route, edges[i]?.reason ?? ""));
  const element = svg("svg", { viewBox: `0 0 ${width} ${rows * rowHeight + 4}` }, ...arrows, ...pictures);
  // It shrinks to fit for as long as it can be read, and then scrolls.
  element.style.width = `clamp(${0.7 * width}px, 100%, ${width}px)`;
  return {
    element,
    update(now) {
      for (const [i, { microseconds, enabled, in_mode }] of now.entries()) {
        setText(/** @type {Element} */ (times[i]), duration(microseconds));
        pictures[i]?.classList.toggle("off", !enabled || !in_mode);
      }
    },
  };
}

/**
 * @param {System} system
 * @param {Element} fault
 * @returns {Part<System & { share: number }>}
 */
function systemRow({ name }, fault) {
  const enabled = html("input", { type: "checkbox" });
  enabled.addEventListener("change", () =>
    act(fault, () => call("enable", { system: name, enabled: enabled.checked })),
  );
  const [time, bar] = [html("td", { class: "number" }), html("meter", { "aria-label": "Share of the stage" })];
  return {
    element: html(
      "tr",
      {},
      html("td", { class: "clipped", title: name }, html("label", {}, enabled, name)),
      time,
      html("td", {}, bar),
    ),
    update(now) {
      enabled.checked = now.enabled;
      enabled.disabled = !writable();
      setText(time, duration(now.microseconds));
      bar.value = now.share;
    },
  };
}

/**
 * @param {[string, System[]]} stage
 * @returns {Part<[string, System[]]>}
 */
function stagePart([title, systems]) {
  const [heading, rows, fault, picture] = [html("h2"), html("tbody"), faultLine(), graph(systems)];
  const showRows = keyedList(
    rows,
    (/** @type {System & { share: number }} */ system) => system.name,
    (system) => systemRow(system, fault),
  );
  const frame = html("div", { class: "graph", tabindex: 0, role: "group", "aria-label": title }, picture.element);
  const body = html("div", { class: "beside" }, table(["System", " Time", ""], rows), frame);
  return {
    element: html("section", {}, heading, fault, body),
    update([, now]) {
      const total = now.reduce((sum, system) => sum + system.microseconds, 0);
      setText(heading, `${title} · ${duration(total)}`);
      showRows(now.map((system) => ({ ...system, share: system.microseconds / (total || 1) })));
      picture.update(now);
    },
  };
}

/** @returns {View} */
export function scheduleView() {
  const element = html("div", { class: "scrolls" });
  const showStages = keyedList(
    element,
    (/** @type {[string, System[]]} */ [title, systems]) =>
      JSON.stringify([title, systems.map(({ name, waits }) => [name, waits])]),
    stagePart,
  );
  return {
    element,
    async refresh() {
      const { systems } = await call("schedule", {});
      showStages([...Map.groupBy(systems, (system) => system.section)]);
    },
  };
}
