// A game's special cases: for some numbers of players, for the first hand, and its house rules.

import { html } from "../../common/dom.js";
import { inLanguage } from "../../common/language.js";
import { countsInBrief, PLAYER_COUNTS, radioChips } from "../choices.js";
import { ask } from "../messages.js";
import { addButton, field, holder, isTable, keyOf, listOf, shown } from "./binding.js";
import { change, review } from "./draft.js";
import { t } from "./texts.js";

/** @import { Binding } from "./binding.js" */
/** @import { Section } from "./draft.js" */

/** @param {number[]} counts */
const headerFor = (counts) => countsInBrief(counts, "-", ",");

/**
 * @param {string} key
 * @param {string} label
 * @param {unknown[]} chosen
 * @param {(counts: number[]) => void} onChange
 */
export function countChips(key, label, chosen, onChange) {
  const boxes = PLAYER_COUNTS.map((n) =>
    html("input", { type: "checkbox", "data-key": `${key}:${n}`, checked: chosen.includes(n) }),
  );
  return html(
    "div",
    {
      class: "chips counts",
      role: "group",
      "aria-label": label,
      onchange: () => onChange(PLAYER_COUNTS.filter((_, index) => boxes[index].checked)),
    },
    boxes.map((box, index) => html("label", {}, box, PLAYER_COUNTS[index])),
  );
}

/**
 * @param {Section} section
 * @returns {string}
 */
function caseName({ path, keys, counts }) {
  if (!path.length) return t("usually");
  const isFirstHand = !counts && path.at(-2) !== "option";
  const above = path.slice(0, isFirstHand ? -1 : -2);
  const parent = above.length && review?.sections.find((s) => keyOf(s.path) === keyOf(above));
  const name = shown(isTable(keys.name) ? inLanguage(keys.name) : keys.name) || `${path.at(-1)}`;
  const own = counts ? t("forCounts", { n: countsInBrief(listOf(counts)) }) : name;
  return (parent ? `${caseName(parent)} · ` : "") + (isFirstHand ? t("firstHand") : own);
}

/** @param {(section: string[]) => void} open */
async function addCase(open) {
  const sections = review?.sections ?? [];
  const taken = sections.flatMap(({ path, counts }) => (path.length === 2 && counts) || []);
  const free = listOf(sections[0].keys.players).filter((count) => !taken.includes(count));
  /** @type {[string, string][]} */
  const kinds = free.map((n) => [`with/${n}`, t("forCounts", { n })]);
  let number = 1;
  while (sections.some(({ path }) => keyOf(path) === `option/rule-${number}`)) number++;
  kinds.push(["first_hand", t("firstHand")], [`option/rule-${number}`, t("houseRule")]);
  let [[chosen]] = kinds;
  const chips = radioChips("new-case", t("newCase"), kinds, chosen, (kind) => {
    chosen = kind;
  });
  if (!(await ask(t("newCase"), [html("p", {}, t("caseHelp")), chips], { add: t("add") }))) return;
  const path = chosen.split("/");
  await change([
    ["ensure", path, path[0] === "option" ? { name: `${t("houseRule")} ${number}` } : {}],
  ]);
  open(path);
}

/**
 * @param {Section} section
 * @param {(section: string[]) => void} open
 */
export function caseChooser(section, open) {
  const sections = review?.sections ?? [];
  if (sections.length < 2) return null;
  /** @type {[number, string][]} */
  const names = sections.map((each, index) => [index, caseName(each)]);
  return radioChips("case", t("cases"), names, sections.indexOf(section), (index) =>
    open(sections[index].path),
  );
}

/** @param {(section: string[]) => void} open */
export const caseAdder = (open) => addButton("case:add", t("newCase"), () => addCase(open));

/**
 * What the case is for, and what it changes.
 * @param {Binding} form
 * @param {Section} section
 * @param {(section: string[]) => void} open
 */
export function caseHeading(form, { path, keys, counts }, open) {
  /** @param {number[]} chosen */
  async function recount(chosen) {
    await change(chosen.length ? [["rename", path, headerFor(chosen)]] : []);
    open(chosen.length ? [...path.slice(0, -1), headerFor(chosen)] : path);
  }
  const isOption = path.at(-2) === "option";
  const changed = Object.keys(keys).filter((key) => key !== "name" || !isOption);
  const reset = (/** @type {string} */ key) =>
    html(
      "button",
      {
        class: "add",
        "data-key": `${key}:reset`,
        title: t("reset"),
        onclick: () => form.set([key], null),
      },
      `${keyName(key)} ✕`,
    );
  return holder(
    [],
    "stack case",
    counts &&
      field(
        ["counts"],
        t("caseCounts"),
        countChips("counts", t("caseCounts"), listOf(counts), recount),
      ),
    isOption && form.text(["name"], t("name")),
    html("p", { class: "faint" }, t(changed.length ? "differs" : "sameSoFar")),
    html(
      "div",
      { class: "row" },
      changed.map(reset),
      html(
        "button",
        { class: "quiet", onclick: () => change([["set", path, null]]) },
        t("removeCase"),
      ),
    ),
  );
}

const NAMED_KEYS = /** @type {const} */ ([
  "name",
  "deck",
  "deck_note",
  "deal",
  "piles",
  "rounds",
  "stage",
  "then",
  "about",
  "direction",
  "next_dealer",
  "dealer_question",
  "sit_out",
  "folds",
  "score",
]);

/** @param {string} key */
function keyName(key) {
  const known = NAMED_KEYS.find((each) => each === key);
  return known ? t(known) : key;
}
