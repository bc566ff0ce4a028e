// A component or resource, as a tree of fields that can be edited.

import { button, faultLine, html, icon, keyedList, setText } from "./dom.js";
import { fieldEditor } from "./field_editor.js";
import { counted, whole } from "./format.js";
import { call, Refusal } from "./rpc.js";
import { act, orRefusal, select, state } from "./state.js";

/** @import { Part, ValueNode } from "./protocol.js" */
/** @typedef {ValueNode & { remove?: () => Promise<unknown> }} Item */

const pageSize = 20;

/**
 * @param {Element} parent
 * @param {{ entity?: string }} owner
 * @param {boolean} opened Whether records start with their fields in sight.
 * @returns {(items: Item[]) => void}
 */
export function valueList(parent, owner, opened) {
  return keyedList(
    parent,
    (item) => `${item.path} ${item.kind}`,
    (item) => valueRow(item, owner, opened),
  );
}

/**
 * @param {Item} item
 * @param {{ entity?: string }} owner
 * @param {boolean} opened
 * @returns {Part<Item>}
 */
function valueRow(item, owner, opened) {
  let latest = item;
  const place = { ...owner, path: item.path };
  const fault = faultLine();
  /** @param {string} text */
  const write = (text) =>
    item.kind === "variant"
      ? call("select", { world: state.world, ...place, alternative: text })
      : call("set", { world: state.world, ...place, text });
  const editor = item.text === undefined ? null : fieldEditor(item, fault, write);
  const parts = item.size === undefined ? null : partsOf(item, owner, opened, fault);
  const summary = html("span", { class: "muted clipped" });
  const follow = button(`Go to ${item.path}`, () => select(latest.text ?? null), "follow");
  const remove = button(`Remove ${item.path}`, () => act(fault, async () => latest.remove?.()), "close");
  const watch = button(
    `History of ${item.path}`,
    () => {
      state.watched = place;
      state.refresh();
    },
    "plot",
  );
  const name = parts?.toggle ?? html("span", { class: "field-name", title: item.type }, item.name);
  const line = html("div", { class: "field" }, name, editor?.element ?? summary, follow, watch, remove);

  return {
    element: html("div", { class: "value" }, line, fault, parts?.element ?? ""),
    update(now) {
      latest = now;
      editor?.update(now);
      parts?.update(now);
      const size = now.kind === "record" ? "" : counted(now.size ?? 0, "element", "elements");
      setText(summary, now.kind === "opaque" ? "not described" : size);
      follow.hidden = !now.target;
      remove.hidden = !now.remove;
      watch.hidden = state.world !== "simulation" || now.kind === "opaque";
    },
  };
}

/**
 * The fields or elements of a value, a page at a time.
 * @param {ValueNode} node
 * @param {{ entity?: string }} owner
 * @param {boolean} opened
 * @param {Element} fault
 * @returns {Part<ValueNode> & { toggle: HTMLElement }}
 */
function partsOf(node, owner, opened, fault) {
  const place = () => ({ world: state.world, ...owner, path: node.path });
  const limit = node.kind === "record" ? 1000 : pageSize;
  let [open, offset, fetching] = [opened && (node.kind === "record" || node.kind === "variant"), 0, false];
  /** @param {number} by */
  const turn = (by) => {
    offset += by;
    state.refresh();
  };
  const toggle = html(
    "button",
    { type: "button", class: "bare field-name", title: node.type },
    icon("open"),
    node.name,
  );
  toggle.addEventListener("click", () => {
    open = !open;
    state.refresh();
  });

  const rows = html("div");
  const showRows = valueList(rows, owner, true);
  const [previous, next] = [button("Previous", () => turn(-limit)), button("Next", () => turn(limit))];
  const range = html("span", { class: "muted" });
  const pager = html("div", { class: "bar" }, previous, range, next);
  const keyed = node.kind === "set" || node.kind === "map";
  const key = html("input", { class: "code", placeholder: "key", "aria-label": `New key of ${node.path}` });
  const insert = () => act(fault, () => call("insert", { ...place(), ...(keyed && { key: key.value }) }));
  key.addEventListener("keydown", (event) => event.key === "Enter" && !event.isComposing && insert());
  const adder = html("div", { class: "bar" }, keyed ? key : "", button(`Add to ${node.name}`, insert));
  const element = html("div", { class: "parts" }, rows, pager, adder);

  /** @param {ValueNode} now */
  function show({ children = [], size = 0, offset: first = 0, resizable, editable }) {
    const changes = resizable === true && editable;
    const erase = (/** @type {number} */ index) => () => call("erase", { ...place(), index });
    showRows(children.map((child, i) => (changes ? { ...child, remove: erase(first + i) } : child)));
    setText(range, `${whole(first)} to ${whole(first + children.length - 1)}`);
    pager.hidden = size <= limit;
    previous.disabled = first === 0;
    next.disabled = first + limit >= size;
    adder.hidden = !changes || (node.kind === "optional" && size > 0);
  }

  async function fetchPage() {
    fetching = true;
    // A lost connection is shown by the page as a whole.
    const page = await orRefusal(call("value", { ...place(), offset, limit })).catch(() => null);
    fetching = false;
    if (page && !(page instanceof Refusal)) show(page);
  }

  return {
    element,
    toggle,
    update(now) {
      const size = now.size ?? 0;
      toggle.ariaExpanded = String(open);
      toggle.disabled = size === 0 && !now.resizable;
      element.hidden = !open;
      offset = Math.max(Math.min(offset, Math.floor((size - 1) / limit) * limit), 0);
      if (!open) return;
      if (offset === 0 && (now.children?.length ?? 0) >= Math.min(size, limit)) show(now);
      else if (!fetching) fetchPage();
    },
  };
}
