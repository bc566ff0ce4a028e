// The selected entity: its components and links.

import { button, faultLine, html, keyedList, setOptions, setText } from "./dom.js";
import { label, whole } from "./format.js";
import { call, Refusal } from "./rpc.js";
import { act, orRefusal, select, state, writable } from "./state.js";
import { valueList } from "./value_tree.js";

/** @import { Links, Part, View } from "./protocol.js" */

const notAlive = 3;

/**
 * One side of a relation with many targets.
 * @param {Links} side
 * @param {string} entity
 * @returns {Part<Links>}
 */
function linksPart({ relation, outgoing }, entity) {
  const [heading, rows, fault] = [html("h3"), html("div"), faultLine()];
  const showRows = keyedList(
    rows,
    (/** @type {Links["rows"][number]} */ row) => row.entity,
    ({ entity: target }) => {
      const [go, data] = [button("", () => select(target)), html("span", { class: "code clipped" })];
      const unlink = () => act(fault, () => call("unlink", { world: state.world, entity, relation, target }));
      const cut = button(`Unlink ${target}`, unlink, "close");
      return {
        element: html("div", { class: "field" }, go, data, cut),
        update(row) {
          setText(go, label(row));
          setText(data, row.text ?? "");
          cut.hidden = !outgoing || !writable();
        },
      };
    },
  );
  return {
    element: html("div", { class: "value" }, heading, fault, rows),
    update(now) {
      setText(heading, `${relation}, ${outgoing ? "to" : "from"} ${whole(now.total)}`);
      showRows(now.rows);
    },
  };
}

/**
 * @param {string} entity
 * @returns {View}
 */
function entityView(entity) {
  const which = { world: state.world, entity };
  const [title, fault, gone] = [html("h2", { class: "wide" }, entity), faultLine(), html("p", { class: "hint" })];
  const [components, links] = [html("div", { class: "cards" }), html("div", { class: "cards" })];
  const showComponents = valueList(components, { entity }, true);
  const showLinks = keyedList(
    links,
    (/** @type {Links} */ side) => `${side.outgoing} ${side.relation}`,
    (side) => linksPart(side, entity),
  );
  const choice = html("select", { class: "wide", "aria-label": "Component to add" });
  const add = button("Add", () => act(fault, () => call("add", { ...which, component: choice.value })));
  const spawnChild = async () => select((await call("spawn", { world: state.world, parent: entity })).entity);
  const edits = html(
    "fieldset",
    { class: "bar" },
    choice,
    add,
    button("Spawn child", () => act(fault, spawnChild)),
    button("Destroy", () => act(fault, () => call("destroy", which))),
  );
  const heading = html(
    "div",
    { class: "bar" },
    title,
    button("Close the entity", () => select(null), "close"),
  );

  async function refresh() {
    const [found, { types }] = await Promise.all([
      orRefusal(call("entity", which)),
      call("types", { world: state.world }),
    ]);
    const dead = found instanceof Refusal;
    setText(gone, dead ? (found.code === notAlive ? "It is not alive at this tick." : found.message) : "");
    components.hidden = links.hidden = dead;
    edits.disabled = dead || !writable();
    if (dead) return;
    setText(title, found.name ? `${found.name} (${entity})` : entity);
    const remove = (/** @type {string} */ component) => () => call("remove", { ...which, component });
    showComponents(
      found.components.map((node) => (node.removable && writable() ? { ...node, remove: remove(node.path) } : node)),
    );
    showLinks(found.links);
    const had = new Set(found.components.map((node) => node.name));
    const addable = types.filter((type) => type.role === "component" && type.addable && !had.has(type.name));
    setOptions(
      choice,
      addable.map((type) => type.name),
    );
    add.disabled = addable.length === 0;
  }

  const body = html("div", { class: "scrolls" }, gone, components, links);
  return { element: html("div", { class: "view" }, heading, edits, fault, body), refresh };
}

/** @returns {View} */
export function detailsView() {
  const element = html("section", { class: "details", "aria-label": "Entity" });
  /** @type {View | null} */
  let view = null;
  /** @type {string | null | undefined} */
  let shown;
  return {
    element,
    async refresh() {
      if (shown !== state.selected) {
        shown = state.selected;
        view = shown === null ? null : entityView(shown);
        element.replaceChildren(view?.element ?? html("p", { class: "hint" }, "Select an entity to see and edit it."));
      }
      await view?.refresh();
    },
  };
}
