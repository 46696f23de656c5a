// Telling and asking the person.

import { byId, html } from "../common/dom.js";
import { translator } from "../common/language.js";

/** @import { Child } from "../common/dom.js" */

const t = translator({ cancel: ["Cancel", "Abbrechen"] });
const SHOWN_MS = { done: 4000, changed: 12000, failed: 9000 };

/**
 * @param {string} text
 * @param {keyof typeof SHOWN_MS} kind
 */
export function toast(text, kind = "done") {
  const message = html("p", { class: kind }, text);
  byId("toasts").replaceChildren(message);
  setTimeout(() => message.remove(), SHOWN_MS[kind]);
}

/**
 * Gives the key of the answer, or null for Cancel and Esc. The last answer stands out.
 * @template {string} Key
 * @param {string} title
 * @param {Child | Child[]} body
 * @param {Record<Key, string>} answers
 * @returns {Promise<Key | null>}
 */
export function ask(title, body, answers) {
  const button = (/** @type {string} */ key, /** @type {string} */ label) =>
    html("button", { onclick: () => dialog.close(key) }, label);
  const buttons = Object.entries(answers).map(([key, label]) => button(key, `${label}`));
  buttons.at(-1)?.classList.add("primary");
  /** @type {HTMLDialogElement} */
  const dialog = html(
    "dialog",
    { "aria-label": title },
    html(
      "div",
      { class: "stack" },
      html("h2", {}, title),
      typeof body === "string" ? html("p", {}, body) : body,
      html("div", { class: "row answers" }, button("", t("cancel")), buttons),
    ),
  );
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    buttons.at(-1)?.click();
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(/** @type {Key} */ (dialog.returnValue) || null);
    };
  });
}
