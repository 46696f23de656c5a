// The game that is being edited. Its text is the only truth, and the browser keeps it.

import { language } from "../../common/language.js";
import { call, Refusal, state } from "../machine.js";
import { toast } from "../messages.js";
import { recall, remember, whenChangedElsewhere } from "../remembering.js";
import { t } from "./texts.js";

/** @typedef {(string | number)[]} Path */
/** @typedef {["set" | "ensure" | "insert" | "stage" | "swap" | "rename", Path, unknown]} Change */
/** @typedef {{path: string[], keys: Record<string, any>, counts: number[] | null}} Section */
/** @typedef {{line: number | null, section: number, path: Path}} Place */
/** @typedef {Place & {text: string, rest: Place | null}} Remark `rest` has taken the cards. */
/** @typedef {{sections: Section[], error: Remark | null, doubts: Remark[], id: string}} Review */
/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {string} keptText The last that can be had elsewhere too.
 * @property {{id: string, whileNamed?: string} | null} origin A new name makes it another game.
 * @property {Change[][]} pending What was done in the form, and is not in the text yet.
 */

const MOST_UNDOS = 200;

/** @type {Draft} */
export const draft = { text: "", keptText: "", origin: null, pending: [] };
/** @type {Review | null} */
export let review = null;
/** @type {string[]} */
const earlierTexts = [];
let lastTypedIn = "";
let reviewed = "";
let isFormStale = true;
let isSafe = true;
/** @type {Promise<void> | null} */
let working = null;
/** @type {(isFormStale: boolean) => void} */
let onReview = () => {};

/** @param {typeof onReview} listener */
export function listen(listener) {
  onReview = listener;
  [reviewed, isFormStale] = ["", true];
}

export const hasUnsavedWork = () => draft.text !== draft.keptText || draft.pending.length > 0;
export const canUndo = () => earlierTexts.length > 0;
export const gameId = () =>
  draft.origin && draft.origin.whileNamed === review?.id ? draft.origin.id : (review?.id ?? "game");

function store() {
  isSafe = remember("draft", draft);
}

function restore() {
  const stored = recall("draft");
  if (typeof stored?.text !== "string") return;
  Object.assign(draft, stored, { pending: Array.isArray(stored.pending) ? stored.pending : [] });
}

/**
 * @param {string} text
 * @param {string} [id] if it has one that does not follow from its name
 * @param {Change[]} [changes] with which it begins
 */
export async function begin(text, id, changes) {
  Object.assign(draft, { text, keptText: text, origin: id ? { id } : null });
  draft.pending = changes ? [changes] : [];
  isFormStale = true;
  store();
  await settle();
  [earlierTexts.length, lastTypedIn] = [0, ""];
  markKept(changes ? draft.text : text);
}

/** @param {string} text */
export function markKept(text) {
  draft.keptText = text;
  store();
  onReview(false);
}

/** @param {string} typedIn A run of letters in one field is undone as one. */
function allowUndo(typedIn) {
  const isNew = (!typedIn || typedIn !== lastTypedIn) && earlierTexts.at(-1) !== draft.text;
  if (isNew) earlierTexts.push(draft.text);
  earlierTexts.splice(0, earlierTexts.length - MOST_UNDOS);
  lastTypedIn = typedIn;
}

/** @param {string} text */
function replaceText(text) {
  draft.text = text;
  isFormStale = true;
  store();
  settle();
}

/** @param {string} text */
export function typeText(text) {
  allowUndo("the text");
  replaceText(text);
}

export async function undo() {
  await settle();
  lastTypedIn = "";
  replaceText(earlierTexts.pop() ?? draft.text);
}

/**
 * @param {Change[]} changes
 * @param {string} [typedIn] The field, if they come from typing. The form then stays as it is.
 */
export function change(changes, typedIn = "") {
  const isOutdated = typedIn && typedIn === lastTypedIn && draft.pending.length > 1;
  if (isOutdated) draft.pending.pop(); // the first is on its way
  allowUndo(typedIn);
  draft.pending.push(changes);
  isFormStale ||= !typedIn;
  store();
  return settle();
}

/** Brings text and review up to date. Without the server, changes wait for the next time. */
export function settle() {
  working ??= catchUp()
    .catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      if (error.code !== "no_server") toast(error.message, "failed");
    })
    .finally(() => {
      working = null;
    });
  return working;
}

async function catchUp() {
  const question = () => ({ text: draft.text, language: language(), slots: state.hello?.slots });
  while (draft.pending.length || reviewed !== JSON.stringify(question())) {
    if (draft.pending.length) {
      await applyNextChange();
      continue;
    }
    const asked = question();
    /** @type {Review} */
    const answer = await call("review_text", asked);
    if (draft.pending.length || draft.text !== asked.text) continue;
    [review, reviewed] = [answer, JSON.stringify(asked)];
    if (draft.origin && answer.sections.length) draft.origin.whileNamed ??= answer.id;
    onReview(isFormStale);
    isFormStale = false;
  }
}

async function applyNextChange() {
  const [text, changes] = [draft.text, draft.pending[0]];
  let changed = text;
  try {
    changed = await call("change_text", { text, changes });
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === "no_server") throw error;
    toast(t("cannotEdit"), "failed");
    isFormStale = true;
  }
  if (draft.text !== text || draft.pending[0] !== changes) return;
  draft.text = changed;
  draft.pending.shift();
  reviewed = "";
  store();
}

restore();
// Tabs share one draft, so that none can write over another's work.
whenChangedElsewhere("draft", () => {
  restore();
  [draft.pending, isFormStale] = [[], true];
  settle();
});
addEventListener("beforeunload", (event) => !isSafe && hasUnsavedWork() && event.preventDefault());
