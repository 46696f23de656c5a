// The machine as the page knows it, and the way to ask the server for something.

import { language, machineWord, translator } from "../common/language.js";
import { toast } from "./messages.js";

/**
 * @typedef {object} Words The status in the machine's language.
 * @property {string | null} prompt
 * @property {[string, string] | null} fault What happened, and what to do.
 * @property {[string, string][]} notices
 * @property {[string, string][]} checks
 * @property {string | null} second_pack
 */
/**
 * @typedef {object} State Without a machine, all but `problem` is null.
 * @property {{firmware: string, serial: string, slots: number, is_simulated: boolean} | null} hello
 * @property {{code: string, message: string} | null} problem Why there is no machine.
 * @property {any} status As in docs/protocol.md.
 * @property {Words | null} words
 * @property {Record<string, string> | null} settings
 * @property {{hidden: string[], options?: Record<string, string>, quick_deal?: number[]} | null} menu
 * @property {Record<string, unknown> | null} seats The saved layouts, by their number of chairs.
 * @property {import("./evening/types.js").Evening | null} evening
 * @property {import("./evening/types.js").Scores | null} scores
 */

const t = translator({
  no_machine: ["No machine is connected.", "Es ist keine Maschine verbunden."],
  disconnected: ["The connection to the machine was lost.", "Die Verbindung zur Maschine ist weg."],
  no_server: [
    "This page has lost its program. Run “cardwheel ui” again.",
    "Diese Seite hat ihr Programm verloren. Starte „cardwheel ui“ noch einmal.",
  ],
});

/** @type {State} */
export const state = {
  hello: null,
  problem: null,
  status: null,
  words: null,
  settings: null,
  menu: null,
  seats: null,
  evening: null,
  scores: null,
};

export class Refusal extends Error {
  /** @param {{code: string, message?: string, german?: string, [detail: string]: any}} error */
  constructor(error) {
    super();
    this.code = error.code;
    this.details = error;
  }

  /** In the language of the moment, since it may stand at a field for long. */
  get message() {
    const { code, german, message } = this.details;
    return inOurWords(code) || (language() === "de" && german) || message || "";
  }
}

/** @param {string} code */
function inOurWords(code) {
  if (code === "no_machine" || code === "disconnected" || code === "no_server") return t(code);
  if (code === "flash_full") return machineWord("remedy.flash_full");
  return machineWord(`text.${code === "moving" ? "busy" : code}`);
}

/**
 * Runs the server's function of this name, and throws a Refusal if that declines.
 * @param {string} name
 * @param {Record<string, unknown>} parameters
 * @returns {Promise<any>}
 */
export async function call(name, parameters = {}) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(parameters),
  };
  const response = await fetch(`/api/${name}`, request).catch(() => {
    throw new Refusal({ code: "no_server" });
  });
  const { result, error } = await response.json().catch(() => ({
    error: { code: "failed", message: `${response.status} ${response.statusText}` },
  }));
  if (error) throw new Refusal(error);
  return result;
}

/**
 * For `catch`, where a refusal needs no words: it gives null. Any other error goes on.
 * @param {unknown} error
 */
export function unlessRefused(error) {
  if (error instanceof Refusal) return null;
  throw error;
}

/**
 * Like `call`, but a refusal is shown to the person, and gives undefined.
 * @param {string} name
 * @param {Record<string, unknown>} parameters
 */
export async function attempt(name, parameters = {}) {
  try {
    return await call(name, parameters);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    toast(error.message, "failed");
  }
}
