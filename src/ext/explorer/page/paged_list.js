// A list of any length, of which only the rows in sight are fetched and made.

import { html } from "./dom.js";
import { select, state } from "./state.js";

/** @import { Page, Range } from "./protocol.js" */

const rowHeight = 24;
/** Browsers cannot make an element much taller. Past this, a pixel of the scroll bar stands for more of the list. */
const tallest = 8_000_000;
let lists = 0;

/** @template {{ entity: string | null }} Row */
export class PagedList {
  first = 0;
  total = 0;
  /** @type {Row[]} */
  rows = [];
  /** @type {number | null} Where the keyboard has gone. That row is selected once it has been fetched. */
  #goal = null;
  #cursor = -1;
  #placedAt = 0;
  #shown = "";
  #id = `list-${lists++}`;
  #body = html("div", { role: "none" });
  #spacer = html("div", { class: "spacer", role: "none" });
  #render;
  header = html("div", { class: "row heading", role: "row", hidden: true });

  /**
   * @param {string} label
   * @param {"tree" | "grid"} role
   * @param {(row: Row) => HTMLElement} render
   */
  constructor(label, role, render) {
    this.#render = render;
    this.#spacer.append(html("div", { class: "in-sight", role: "none" }, this.header, this.#body));
    this.element = html("div", { class: "paged", role, "aria-label": label, tabindex: 0 }, this.#spacer);
    this.element.addEventListener("scroll", () => this.#scrolled());
    this.element.addEventListener("keydown", (event) => this.#pressed(event));
  }

  /** The row that the keyboard is on, if it is in sight. */
  get current() {
    return this.rows[this.#cursor - this.first];
  }

  get #fitting() {
    return Math.max(Math.floor((this.element.clientHeight - this.header.offsetHeight) / rowHeight), 1);
  }

  get #lastFirst() {
    return Math.max(this.total - this.#fitting, 0);
  }

  get #scrollRange() {
    return this.element.scrollHeight - this.element.clientHeight;
  }

  #scrolled() {
    if (this.element.scrollTop === this.#placedAt) return;
    this.#placedAt = this.element.scrollTop;
    this.first = Math.round((this.#placedAt / Math.max(this.#scrollRange, 1)) * this.#lastFirst);
    state.refresh();
  }

  /** @param {number} first */
  scrollTo(first) {
    this.first = Math.max(Math.min(first, this.#lastFirst), 0);
    this.element.scrollTop = (this.first / Math.max(this.#lastFirst, 1)) * this.#scrollRange;
    this.#placedAt = this.element.scrollTop;
  }

  /** @param {KeyboardEvent} event */
  #pressed(event) {
    const page = this.#fitting;
    /** @type {Record<string, number>} */
    const moves = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    const move = moves[event.key];
    if (move === undefined || this.total === 0) return;
    event.preventDefault();
    const from = this.#goal ?? (this.current ? this.#cursor : this.first - 1);
    this.#goal = Math.max(Math.min(from + move, this.total - 1), 0);
    this.scrollTo(Math.min(Math.max(this.first, this.#goal - page + 1), this.#goal));
    state.refresh();
  }

  /**
   * @template {Page<Row>} Answer
   * @param {(range: Range) => Promise<Answer>} fetch It may answer with another page than the one asked for.
   */
  async load(fetch) {
    const offset = this.first;
    const page = await fetch({ offset, limit: Math.min(this.#fitting, 1000) });
    this.total = page.total;
    if (this.#goal !== null && this.#goal >= page.total) this.#goal = page.total > 0 ? page.total - 1 : null;
    this.#spacer.style.height = `${Math.min(page.total * rowHeight + this.header.offsetHeight, tallest)}px`;
    if (this.first !== offset) return page; // The user has scrolled on, which has asked for more.
    if (page.offset !== offset || offset > this.#lastFirst) this.scrollTo(page.offset);
    if (this.first === page.offset) this.#show(page.rows);
    else state.refresh();
    return page;
  }

  clear() {
    this.total = 0;
    this.#spacer.style.height = "0";
    this.#show([]);
  }

  /** @param {Row[]} rows */
  #show(rows) {
    this.rows = rows;
    if (this.#goal !== null && rows[this.#goal - this.first]) this.#choose(this.#goal);
    const selected = rows.findIndex((row) => row.entity !== null && row.entity === state.selected);
    if (selected >= 0 && this.current?.entity !== state.selected && this.current?.entity !== null) {
      this.#cursor = this.first + selected;
    }
    const shown = JSON.stringify([rows, this.first, this.#cursor, state.selected]);
    if (shown === this.#shown) return;
    this.#shown = shown;
    this.#body.replaceChildren(...rows.map((row, place) => this.#made(row, this.first + place)));
    this.element.setAttribute("aria-activedescendant", this.current ? `${this.#id}-${this.#cursor}` : "");
  }

  /** @param {number} index */
  #choose(index) {
    this.#goal = null;
    this.#cursor = index;
    select(this.current?.entity ?? state.selected, false);
  }

  /**
   * @param {Row} row
   * @param {number} index
   */
  #made(row, index) {
    const element = this.#render(row);
    element.id = `${this.#id}-${index}`;
    element.classList.add("row");
    element.ariaSelected = String(index === this.#cursor && (row.entity ?? state.selected) === state.selected);
    // Not "click", since the row may have been made again before the button comes up.
    element.addEventListener("pointerdown", () => this.#choose(index));
    return element;
  }
}
