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
  let [typing, unsent, latest] = [false, false, ""];
  element.addEventListener("input", () => {
    typing = unsent = true;
  });
  async function send() {
    if (!unsent) return;
    unsent = false;
    const accepted = await act(fault, () => write(element.value));
    typing = !accepted || unsent;
    element.ariaInvalid = String(!accepted);
  }
  // Not "change", which stays away if the text ends as it began.
  element.addEventListener("blur", () => document.hasFocus() && send());
  element.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) {
      unsent = typing;
      send();
    } else if (key === "Escape") {
      [typing, unsent, element.value, element.ariaInvalid, fault.textContent] = [false, false, latest, "false", ""];
    }
  });
  return {
    element,
    update({ text = "", editable }) {
      // A text box would drop the line breaks.
      latest = text.replace(/\r\n?|\n/g, "↵");
      element.readOnly = !editable || latest !== text;
      if (typing || element.value === latest) return;
      const allSelected = element.selectionEnd === element.value.length && element.selectionStart === 0;
      element.value = latest;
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
