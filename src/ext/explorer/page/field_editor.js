// The control that shows and edits one number, name or text.

import { html, setOptions } from "./dom.js";
import { act } from "./state.js";

/** @import { Part, ValueNode } from "./protocol.js" */
/** @typedef {(text: string) => Promise<unknown>} Write */

/**
 * What the user types stays until it is accepted, or given up with Escape.
 * @param {Element} fault
 * @param {Write} write
 * @returns {Part<ValueNode>}
 */
function textBox(fault, write) {
  const element = html("input", { class: "code", spellcheck: "false" });
  let [typing, latest] = [false, ""];
  element.addEventListener("input", () => {
    typing = true;
  });
  element.addEventListener("change", async () => {
    if (!typing) return;
    const sent = element.value;
    const accepted = await act(fault, () => write(sent));
    typing = !accepted || element.value !== sent;
    element.ariaInvalid = String(!accepted);
  });
  element.addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    [typing, element.value, element.ariaInvalid, fault.textContent] = [false, latest, "false", ""];
  });
  return {
    element,
    update({ text = "", editable }) {
      latest = text;
      // A text box would drop the line breaks.
      element.readOnly = !editable || /[\r\n]/.test(text);
      if (typing || element.value === text) return;
      const allSelected = element.selectionEnd === element.value.length && element.selectionStart === 0;
      element.value = text;
      if (allSelected && element === document.activeElement) element.select();
    },
  };
}

/**
 * @param {Element} fault
 * @param {Write} write
 * @returns {Part<ValueNode>}
 */
function checkBox(fault, write) {
  const element = html("input", { type: "checkbox" });
  element.addEventListener("change", () => act(fault, () => write(String(element.checked))));
  return {
    element,
    update({ text, editable }) {
      element.checked = text === "true";
      element.disabled = !editable;
    },
  };
}

/**
 * @param {Element} fault
 * @param {Write} write
 * @returns {Part<ValueNode>}
 */
function menu(fault, write) {
  const element = html("select");
  element.addEventListener("change", () => act(fault, () => write(element.value)));
  return {
    element,
    update({ text = "", options = [], editable }) {
      setOptions(element, options.includes(text) ? options : [...options, text]);
      if (element.value !== text) element.value = text;
      element.disabled = !editable;
    },
  };
}

/**
 * @param {ValueNode} node
 * @param {Element} fault Shows why a value was refused.
 * @param {Write} write
 */
export function fieldEditor({ kind, path }, fault, write) {
  const make = kind === "bool" ? checkBox : kind === "enum" || kind === "variant" ? menu : textBox;
  const editor = make(fault, write);
  editor.element.ariaLabel = path;
  return editor;
}
