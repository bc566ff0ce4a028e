// The resources, and what systems keep for themselves.

import { html } from "./dom.js";
import { call } from "./rpc.js";
import { state } from "./state.js";
import { valueList } from "./value_tree.js";

/** @import { View } from "./protocol.js" */

const titles = { resource: "Resources", local: "Locals", input: "Inputs", scratch: "Scratch", internal: "Takt's own" };

/** @returns {View} */
export function resourcesView() {
  const groups = Object.entries(titles).map(([group, title]) => {
    const cards = html("div", { class: "cards columns" });
    const section = html("section", { hidden: true }, html("h2", {}, title), cards);
    return { group, section, show: valueList(cards, {}, group === "resource") };
  });
  return {
    element: html("div", { class: "scrolls" }, ...groups.map(({ section }) => section)),
    async refresh() {
      const { resources } = await call("resources", { world: state.world });
      for (const { group, section, show } of groups) {
        const own = resources.filter((node) => node.group === group);
        section.hidden = own.length === 0;
        show(own);
      }
    },
  };
}
