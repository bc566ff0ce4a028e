// The tree of entities, and its search.

import { button, faultLine, html, icon, setText } from "./dom.js";
import { counted } from "./format.js";
import { PagedList } from "./paged_list.js";
import { call, Refusal } from "./rpc.js";
import { act, orRefusal, select, state, writable } from "./state.js";

/** @import { EntityRow, View } from "./protocol.js" */

const mostOpen = 1000;

/** @returns {View} */
export function entitiesView() {
  /** @type {Set<string>} */
  const open = new Set();
  const fault = faultLine();
  const count = html("span", { class: "muted", role: "status" });
  const search = html("input", {
    type: "search",
    class: "wide",
    placeholder: "Search by name, id or component",
    "aria-label": "Search",
    input: () => {
      list.scrollTo(0);
      state.refresh();
    },
  });
  const spawn = button("Spawn", () =>
    act(fault, async () => select((await call("spawn", { world: state.world })).entity)),
  );

  /**
   * @param {EntityRow} row
   * @param {boolean} opened
   */
  function setOpen(row, opened) {
    if (opened && row.children > 0) open.add(row.entity);
    else open.delete(row.entity);
    state.refresh();
  }

  /** @param {EntityRow & { opened: boolean }} row */
  function render(row) {
    const branches = row.children > 0 && search.value.trim() === "";
    const twisty = html("span", { class: "twisty", pointerdown: () => setOpen(row, !row.opened) });
    if (branches) twisty.append(icon("open"));
    twisty.style.marginLeft = `${16 * Math.min(row.depth, 20)}px`;
    return html(
      "div",
      { role: "treeitem", "aria-level": row.depth + 1, "aria-expanded": branches && String(row.opened) },
      twisty,
      html("span", { class: "id" }, row.entity),
      html("span", { class: "name" }, row.name ?? ""),
      html("span", { class: "muted clipped" }, row.components.join("  ")),
    );
  }

  const list = new PagedList("Entities", "tree", render);
  list.element.addEventListener("keydown", ({ key }) => {
    if (list.current && (key === "ArrowRight" || key === "ArrowLeft")) setOpen(list.current, key === "ArrowRight");
  });

  /** Opens all that is above the selection, and returns it. */
  async function revealed() {
    const entity = state.selected;
    state.reveal = false;
    if (entity === null) return {};
    const found = await orRefusal(call("entity", { world: state.world, entity }));
    if (found instanceof Refusal) return {};
    for (const above of found.ancestors) open.add(above);
    return { reveal: entity };
  }

  async function refresh() {
    spawn.disabled = !writable();
    const reveal = state.reveal ? await revealed() : {};
    const page = await orRefusal(
      list.load(async (range) => {
        const asked = { world: state.world, search: search.value, open: [...open].slice(-mostOpen) };
        const found = await call("entities", { ...asked, ...range, ...reveal });
        return { ...found, rows: found.rows.map((row) => ({ ...row, opened: open.has(row.entity) })) };
      }),
    );
    if (page instanceof Refusal) list.clear();
    setText(count, page instanceof Refusal ? page.message : counted(page.total, "row", "rows"));
  }

  const bar = html("div", { class: "bar" }, search, count, spawn);
  return { element: html("div", { class: "view" }, bar, fault, list.element), refresh };
}
