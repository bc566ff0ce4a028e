// Makes and updates elements. Strings only ever become text nodes and attribute values, never markup.

/** @import { Part } from "./protocol.js" */
/** @typedef {Record<string, string | number | boolean | ((event: Event) => unknown)>} Attributes */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {Attributes} attributes A function listens to the event of that name, and false leaves an attribute out.
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const icons = {
  play: "M5 3l8 5-8 5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  back: "M4 3.5v9M12.5 3.5L6.5 8l6 4.5z",
  step: "M12 3.5v9M3.5 3.5l6 4.5-6 4.5z",
  open: "M6 4l4 4-4 4",
  close: "M4 4l8 8M12 4l-8 8",
  plot: "M2 12l3.5-6 3 4L14 3",
  follow: "M3 8h10M9 4l4 4-4 4",
  theme: "M8 2a6 6 0 100 12A6 6 0 008 2v12M8 5h5M8 8h6M8 11h5",
};

/** @param {keyof typeof icons} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: icons[name] }));
}

/**
 * @param {string} label
 * @param {() => unknown} click
 * @param {keyof typeof icons} [picture] Shown in place of the label.
 */
export function button(label, click, picture) {
  if (!picture) return html("button", { type: "button", click }, label);
  return html("button", { type: "button", class: "bare", title: label, "aria-label": label, click }, icon(picture));
}

/** Where an error appears, beside what caused it. */
export function faultLine() {
  return html("p", { class: "fault", role: "alert" });
}

/**
 * Leaves equal text alone, so that a selection in it stays.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {HTMLSelectElement | HTMLDataListElement} list
 * @param {string[]} names
 */
export function setOptions(list, names) {
  if (names.length === list.options.length && names.every((name, i) => list.options[i]?.value === name)) return;
  list.replaceChildren(...names.map((name) => html("option", { value: name }, name)));
}

/**
 * Keeps one child of `parent` for each item. A child lives as long as its key does, and so do its focus and its text.
 * @template Data
 * @param {Element} parent
 * @param {(item: Data) => string} keyOf
 * @param {(item: Data) => Part<Data>} make
 * @returns {(items: Data[]) => void}
 */
export function keyedList(parent, keyOf, make) {
  /** @type {Map<string, Part<Data>>} */
  let parts = new Map();
  return (items) => {
    const old = parts;
    parts = new Map();
    for (const item of items) {
      let key = keyOf(item);
      while (parts.has(key)) key += "\n";
      const part = old.get(key) ?? make(item);
      parts.set(key, part);
      part.update(item);
    }
    for (const [key, part] of old) if (!parts.has(key)) part.element.remove();
    let next = parent.firstElementChild;
    for (const { element } of parts.values()) {
      if (element === next) next = element.nextElementSibling;
      else parent.insertBefore(element, next);
    }
  };
}

/**
 * @param {string[]} headings One that starts with a space is over numbers.
 * @param {HTMLTableSectionElement} body
 */
export function table(headings, body) {
  const cells = headings.map((text) => html("th", { class: text.startsWith(" ") && "number" }, text.trim()));
  return html("table", {}, html("thead", {}, html("tr", {}, ...cells)), body);
}
