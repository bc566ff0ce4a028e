// Draws numbers as a line or as dots, with axes.

import { html, svg } from "./dom.js";

const margin = { left: 60, right: 16, top: 10, bottom: 24 };
const letterWidth = 7;

/**
 * @param {(number | null)[]} values
 * @returns {[number, number]} Never empty.
 */
function extent(values) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of values) if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  if (low > high) return [0, 1];
  const room = low === high ? Math.max(Math.abs(low) / 10, 1) : 0;
  return [low - room, high + room];
}

/**
 * Round numbers within a range.
 * @param {[number, number]} range
 * @param {number} wanted
 */
function marks([low, high], wanted) {
  const rough = (high - low) / Math.max(wanted, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.ceil(low / step);
  const count = Math.min(Math.floor(high / step) - first + 1, 50) || 0;
  return Array.from({ length: count }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}

/**
 * The shorter of two exact spellings, so that no two marks read the same.
 * @param {number} mark
 */
function markText(mark) {
  const [plain, scientific] = [String(mark), mark.toExponential()];
  return plain.length > 8 && scientific.length < plain.length ? scientific : plain;
}

export class Plot {
  #picture = svg("svg", { "aria-hidden": "true" });
  /** @type {[number, number, number][]} Each point's index and place. */
  #points = [];
  #style;

  /**
   * @param {string} label
   * @param {"line" | "dots"} style
   * @param {(index: number) => void} [pick] Gets the point nearest to a click.
   */
  constructor(label, style, pick) {
    this.#style = style;
    this.element = html("div", { class: pick ? "plot pickable" : "plot", role: "img", "aria-label": label });
    this.element.append(this.#picture);
    this.element.addEventListener("pointerdown", (event) => {
      const { left, top } = this.element.getBoundingClientRect();
      let [nearest, least] = [-1, Infinity];
      for (const [index, x, y] of this.#points) {
        const distance = Math.hypot(x + left - event.clientX, style === "line" ? 0 : y + top - event.clientY);
        if (distance < least) [nearest, least] = [index, distance];
      }
      if (nearest >= 0) pick?.(nearest);
    });
  }

  /**
   * @param {number[]} xs
   * @param {(number | null)[]} ys Null leaves a gap.
   * @param {number} [marked] The index of a point that stands out.
   */
  draw(xs, ys, marked = -1) {
    const [right, bottom] = [this.element.clientWidth - margin.right, this.element.clientHeight - margin.bottom];
    const [across, up] = [extent(xs), extent(ys)];
    const levels = marks(up, (bottom - margin.top) / 28);
    const left = Math.max(margin.left, ...levels.map((mark) => markText(mark).length * letterWidth + 6));
    /** @param {number} x */
    const xOf = (x) => left + ((x - across[0]) / (across[1] - across[0])) * (right - left);
    /** @param {number} y */
    const yOf = (y) => bottom - ((y - up[0]) / (up[1] - up[0])) * (bottom - margin.top);

    const parts = [];
    for (const mark of marks(across, (right - left) / 80)) {
      parts.push(svg("path", { class: "rule", d: `M${xOf(mark)} ${margin.top}V${bottom}` }));
      parts.push(svg("text", { x: xOf(mark), y: bottom + 16, "text-anchor": "middle" }, markText(mark)));
    }
    for (const mark of levels) {
      parts.push(svg("path", { class: "rule", d: `M${left} ${yOf(mark)}H${right}` }));
      parts.push(svg("text", { x: left - 6, y: yOf(mark) + 4, "text-anchor": "end" }, markText(mark)));
    }

    this.#points = [];
    let d = "";
    for (const [index, value] of ys.entries()) {
      const [x, y] = [xOf(xs[index] ?? 0), yOf(value ?? Number.NaN)];
      if (!Number.isFinite(x + y)) continue;
      const joined = this.#style === "line" && this.#points.at(-1)?.[0] === index - 1;
      d += `${joined ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}${joined ? "" : "h0"}`;
      this.#points.push([index, x, y]);
    }
    parts.push(svg("path", { class: this.#style, d }));
    const point = this.#points.find(([index]) => index === marked);
    if (point) parts.push(svg("circle", { class: "marked", cx: point[1], cy: point[2], r: 5 }));
    this.#picture.replaceChildren(...parts);
  }

  /**
   * @param {number} first The first value's place along the axis.
   * @param {(number | null)[]} values
   * @param {number} [marked]
   */
  drawSeries(first, values, marked) {
    this.draw(
      values.map((_, i) => first + i),
      values,
      marked,
    );
  }
}
