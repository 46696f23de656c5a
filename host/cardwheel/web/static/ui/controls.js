// Controls that show the machine's state, and last while it changes.

import { html } from "../common/dom.js";
import { radioChips } from "./choices.js";

let groups = 0;

/**
 * A row of choices under a title.
 * @template {string} Value
 * @param {string} title
 * @param {readonly Value[]} values
 * @param {(value: Value) => string} labelOf
 * @param {(value: Value) => unknown} onChoice
 */
export function chips(title, values, labelOf, onChoice) {
  /** @type {[Value, string][]} */
  const choices = values.map((value) => [value, labelOf(value)]);
  const row = radioChips(`choice-${groups++}`, title, choices, values[0], onChoice);
  const element = html("div", { class: "field" }, html("span", {}, title), row);
  return {
    element,
    /** @param {string} value */
    show(value) {
      row.querySelectorAll("input").forEach((input, index) => {
        input.checked = values[index] === value;
      });
    },
  };
}

/**
 * Unlike `disabled`, this lets the keyboard stay on the button. Its listener must ask, too.
 * @param {HTMLElement} button
 * @param {boolean} isUsable
 */
export function setUsable(button, isUsable) {
  button.ariaDisabled = `${!isUsable}`;
}

/**
 * @param {string} label
 * @param {() => unknown} act Not called after `setUsable(button, false)`.
 */
export function button(label, act, kind = "") {
  const element = html("button", { class: kind }, label);
  element.onclick = () => void (element.ariaDisabled !== "true" && act());
  return element;
}

/**
 * @param {string} label
 * @param {Node} control
 */
export const labelled = (label, control) =>
  html("label", { class: "field" }, html("span", {}, label), control);
