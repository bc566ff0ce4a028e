// A query's matches, as a table or plotted by two fields.

import { button, faultLine, html, keyedList, setOptions, setText } from "./dom.js";
import { counted, label } from "./format.js";
import { PagedList } from "./paged_list.js";
import { Plot } from "./plot.js";
import { call, Refusal } from "./rpc.js";
import { orRefusal, select, state } from "./state.js";

/** @import { Column, Match, TypeRow, View } from "./protocol.js" */

/**
 * The mistake, with a caret under its place.
 * @param {string} text
 * @param {Refusal} refusal
 */
function pointedAt(text, { column, message }) {
  return column === undefined ? message : `${text}\n${"^".padStart(column)} ${message}`;
}

/** @param {Match} row */
function render(row) {
  const cells = [label(row), ...row.cells].map((text) =>
    html("span", { class: "cell", role: "gridcell" }, text ?? "–"),
  );
  return html("div", { role: "row" }, ...cells);
}

/** @returns {View} */
export function queryView() {
  const refreshSoon = () => state.refresh();
  const list = new PagedList("Matches", "grid", render);
  /** @type {string[]} */
  let sampled = [];
  const plot = new Plot("The matches, by two fields", "dots", (index) => select(sampled[index] ?? null));
  const fault = faultLine();
  fault.classList.add("code");
  const count = html("span", { class: "muted", role: "status" });
  const text = html("input", {
    class: "wide code",
    placeholder: "position, velocity, !frozen, ?health",
    "aria-label": "Query",
    spellcheck: "false",
    input: refreshSoon,
  });
  const form = html("select", { "aria-label": "Show as", change: refreshSoon });
  setOptions(form, ["Table", "Plot"]);
  const x = html("select", { change: refreshSoon });
  const y = html("select", { change: refreshSoon });
  const axes = html("div", { class: "bar" }, html("label", {}, "Across ", x), html("label", {}, "Up ", y));

  const chips = html("div", { class: "chips" });
  const showChips = keyedList(
    chips,
    (/** @type {TypeRow} */ type) => type.name,
    ({ name }) => ({
      element: button(name, () => {
        text.value += text.value.trim() === "" ? name : `, ${name}`;
        state.refresh();
      }),
      update() {},
    }),
  );

  /** @param {Column[]} columns */
  function showColumns(columns) {
    const names = ["entity", ...columns.map((column) => column.path)];
    if (list.header.textContent !== names.join("")) {
      list.header.replaceChildren(
        ...names.map((name) => html("span", { class: "cell", role: "columnheader", title: name }, name)),
      );
    }
    const numbers = columns.filter(({ kind }) => kind === "integer" || kind === "float").map(({ path }) => path);
    for (const [place, axis] of [x, y].entries()) {
      const chosen = axis.value;
      setOptions(axis, numbers);
      axis.value = numbers.includes(chosen) ? chosen : (numbers[place] ?? numbers[0] ?? "");
    }
  }

  /**
   * @param {string} asked
   * @param {boolean} plotted
   */
  async function showMatches(asked, plotted) {
    const page = await list.load((range) => call("query", { world: state.world, text: asked, ...range }));
    showColumns(page.columns);
    let summary = counted(page.total, "match", "matches");
    if (plotted && x.value === "") {
      plot.draw([], []);
      summary += ", with no number to plot";
    } else if (plotted) {
      const sample = await call("sample", { world: state.world, text: asked, x: x.value, y: y.value });
      sampled = sample.entities;
      plot.draw(sample.x, sample.y, sampled.indexOf(state.selected ?? ""));
      if (sampled.length < page.total) summary += `, ${sampled.length.toLocaleString("en")} shown`;
    }
    return summary;
  }

  async function refresh() {
    const [asked, plotted] = [text.value, form.value === "Plot"];
    list.element.hidden = plotted;
    plot.element.hidden = axes.hidden = !plotted;
    const [{ types }, summary] = await Promise.all([
      call("types", { world: state.world }),
      asked.trim() === "" ? null : orRefusal(showMatches(asked, plotted)),
    ]);
    showChips(types.filter((type) => type.role === "component" && type.count > 0));
    const matched = typeof summary === "string";
    text.ariaInvalid = String(summary instanceof Refusal);
    setText(fault, summary instanceof Refusal ? pointedAt(asked, summary) : "");
    setText(count, matched ? summary : "");
    list.header.hidden = !matched;
    if (matched) return;
    list.clear();
    plot.draw([], []);
  }

  const bar = html("div", { class: "bar" }, text, count, form);
  return { element: html("div", { class: "view" }, bar, fault, chips, axes, list.element, plot.element), refresh };
}
