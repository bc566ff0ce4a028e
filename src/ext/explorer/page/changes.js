// What differs between two kept ticks.

import { button, faultLine, html, keyedList, setText } from "./dom.js";
import { label, whole } from "./format.js";
import { PagedList } from "./paged_list.js";
import { call, Refusal } from "./rpc.js";
import { orRefusal, state } from "./state.js";

/** @import { Change, ChangeGroup, View } from "./protocol.js" */

/** @param {Change} row */
function render(row) {
  const fields = row.fields.map(({ path, before, after }) =>
    html(
      "span",
      { class: "change code", role: "gridcell" },
      html("span", { class: "muted" }, path),
      before === null ? "" : html("del", {}, before),
      after === null ? "" : html("ins", {}, after),
    ),
  );
  return html("div", { role: "row" }, html("span", { class: "cell", role: "gridcell" }, label(row)), ...fields);
}

/** @returns {View} */
export function changesView() {
  let chosen = "";
  const list = new PagedList("Changes", "grid", render);
  const tickBox = () => html("input", { type: "number", min: 0, input: () => state.refresh() });
  const [from, to, fault] = [tickBox(), tickBox(), faultLine()];
  const [groups, hint] = [html("div", { class: "chips" }), html("span", { class: "muted" })];
  const showGroups = keyedList(
    groups,
    (/** @type {ChangeGroup} */ each) => each.group,
    ({ group }) => {
      const element = button("", () => {
        chosen = group;
        list.scrollTo(0);
        state.refresh();
      });
      return {
        element,
        update({ total }) {
          setText(element, `${group} ${whole(total)}`);
          element.ariaPressed = String(group === chosen);
        },
      };
    },
  );

  async function compare() {
    const asked = { ...(from.value && { from: from.valueAsNumber }), ...(to.value && { to: to.valueAsNumber }) };
    const found = await call("changes", asked);
    [from.placeholder, to.placeholder] = [String(found.from), String(found.to)];
    const { group } = found.groups.find((each) => each.group === chosen) ?? found.groups[0] ?? {};
    chosen ||= group ?? "";
    showGroups(found.groups);
    setText(hint, group === undefined ? "Nothing differs." : "Left empty, they follow the present tick.");
    if (group === undefined) list.clear();
    else await list.load((range) => call("changed", { from: found.from, to: found.to, group, ...range }));
  }

  async function refresh() {
    const outcome = await orRefusal(compare());
    setText(fault, outcome?.message ?? "");
    if (!(outcome instanceof Refusal)) return;
    showGroups([]);
    list.clear();
  }

  const bar = html("div", { class: "bar" }, html("label", {}, "From tick ", from), html("label", {}, "to ", to), hint);
  return { element: html("div", { class: "view" }, bar, fault, groups, list.element), refresh };
}
