// The steps of a deal or a stage, each as a short sentence.

import { fill, html } from "../../common/dom.js";
import { placeName } from "../../common/language.js";
import { dropdown } from "../choices.js";
import { labelled } from "../controls.js";
import { ask } from "../messages.js";
import {
  addButton,
  field,
  foldaway,
  holder,
  iconButton,
  isTable,
  keyOf,
  listOf,
  shown,
} from "./binding.js";
import { t } from "./texts.js";

/** @import { Binding } from "./binding.js" */
/** @import { Change, Path } from "./draft.js" */

const SEAT_WORDS = /** @type {const} */ ([
  "each",
  "first",
  "dealer",
  "non-dealers",
  "chosen",
  "others",
]);
const AMOUNTS = /** @type {const} */ (["number", "rest", "round", "ask"]);
const NEW_PILE = " new"; // no pile's name begins with a space
const LONGEST_PILE_CHARS = 16;

/** @param {any} step */
const choosesSeat = (step) => [step.to].flat().some((to) => to === "chosen" || to === "others");

/**
 * Capitals do not tell piles apart.
 * @param {Binding} form
 * @param {string} pile
 * @returns {Change[]}
 */
function declaring(form, pile) {
  const piles = listOf(form.get(["piles"]));
  const known = [...piles, ...SEAT_WORDS, "stock"].map((name) => shown(name).toLowerCase());
  return known.includes(pile.toLowerCase()) ? [] : [["set", ["piles"], [...piles, pile]]];
}

async function askForPile() {
  const input = html("input", { maxlength: LONGEST_PILE_CHARS, placeholder: t("pileExample") });
  const answer = await ask(t("newPile"), labelled(t("pileName"), input), { add: t("add") });
  return answer && (input.value.trim() || t("pileExample")).normalize();
}

/**
 * Changes some of a step's keys, and drops those that no longer make sense.
 * @param {Binding} form
 * @param {Path} path
 * @param {Record<string, unknown>} keys
 * @returns {Change[]}
 */
function reworded(form, path, keys) {
  const step = { ...form.get(path), ...keys };
  const asks = step.cards === "ask";
  const hasSeats = [step.to ?? "each"].flat().some((to) => SEAT_WORDS.includes(to));
  const consequences = {
    ...(asks ? { max: step.max ?? 3 } : { max: null, min: null, default: null }),
    ...(asks || choosesSeat(step) ? {} : { question: null }),
    ...(hasSeats ? {} : { spot: null }),
  };
  /** @type {Change[]} */
  const changes = Object.entries({ ...keys, ...consequences })
    .filter(([key, value]) => value !== null || key in step)
    .map(([key, value]) => ["set", [...path, key], value]);
  const lacksRounds = step.cards === "round" && !form.get(["rounds"]);
  return lacksRounds ? [["set", ["rounds"], "1..5"], ...changes] : changes;
}

/**
 * @param {Binding} form
 * @param {Path} path
 */
function sentence(form, path) {
  const step = form.get(path);
  const amount = AMOUNTS.find((word) => word === step.cards) ?? "number";
  /** @type {[string, string][]} */
  const amounts = AMOUNTS.map((word) => [word, t(`amount.${word}`)]);
  /** @type {[string, string][]} */
  const receivers = SEAT_WORDS.map((word) => [word, t(`to.${word}`)]);
  for (const pile of listOf(form.get(["piles"])).map(shown)) {
    receivers.push([pile, t("to.pile", { name: placeName(pile) })]);
  }
  receivers.push(["stock", t("to.stock")], [NEW_PILE, t("to.new")]);

  /** @param {string} chosen */
  async function sendTo(chosen) {
    const to = chosen === NEW_PILE ? await askForPile() : chosen;
    await form.apply(to ? [...declaring(form, to), ...reworded(form, path, { to })] : []);
  }
  const number = form.number([...path, "cards"], t("howMany"));
  const unit = dropdown(keyOf([...path, "amount"]), t("amount"), amounts, amount, (word) =>
    form.apply(reworded(form, path, { cards: word === "number" ? 1 : word })),
  );
  const inflect = () =>
    fill(unit.options[0], t(number.value === "1" ? "oneCard" : "amount.number"));
  number.addEventListener("input", inflect);
  inflect();
  return [
    amount === "number" && number,
    unit,
    amount === "ask" && form.number([...path, "max"], t("atMost")),
    Array.isArray(step.to)
      ? form.inText([...path, "to"], t("to.several"))
      : form.choice([...path, "to"], t("receiver"), receivers, sendTo),
  ];
}

/**
 * @param {Binding} form
 * @param {Path} path
 */
function particulars(form, path) {
  const step = form.get(path);
  const at = (/** @type {string} */ key) => [...path, key];
  const badges = [
    step.face === "up" && t("faceUp"),
    step.packet > 1 && t("inPackets", { n: step.packet }),
    step.spread === true && t("spread"),
    step.optional === true && t("optional"),
    step.spot && shown(step.spot),
  ].map((text) => text && html("span", { class: "badge" }, text));
  return foldaway(
    keyOf(path),
    [t("more"), ...badges],
    html(
      "div",
      { class: "row flags" },
      form.flag(at("face"), t("faceUp"), "up"),
      form.flag(at("spread"), t("spread")),
      form.flag(at("optional"), t("optional")),
    ),
    field(at("packet"), t("packet"), form.number(at("packet"), t("packet"), "1")),
    (step.cards === "ask" || choosesSeat(step)) && form.text(at("question"), t("question")),
    form.text(at("say"), t("say")),
  );
}

/**
 * @param {Binding} form
 * @param {Path} list
 * @param {number} index
 */
function stepRow(form, list, index) {
  const [path, count] = [[...list, index], form.get(list).length];
  const step = form.get(path);
  /** @param {number} other */
  const swap = (other) => async () => {
    await form.apply([["swap", path, other]]);
    // The keyboard goes along, so that another press moves the same step further.
    const key = `${keyOf([...list, other])}:${other < index ? "up" : "down"}`;
    const button = document.querySelector(`[data-key="${key}"]`);
    if (button instanceof HTMLButtonElement) button.focus();
  };
  const tools = html(
    "div",
    { class: "tools" },
    iconButton(`${keyOf(path)}:up`, "↑", t("earlier"), index > 0 && swap(index - 1)),
    iconButton(`${keyOf(path)}:down`, "↓", t("later"), index < count - 1 && swap(index + 1)),
    iconButton(
      `${keyOf(path)}:remove`,
      "✕",
      t("removeStep"),
      count > 1 && (() => form.set(path, null)),
    ),
  );
  const deals = isTable(step) && !("load" in step);
  const words = deals ? sentence(form, path) : form.inText(path, t("otherStep"));
  const row = holder(
    path,
    "step",
    html("span", { class: "ordinal" }, index + 1),
    html("div", { class: "sentence" }, words),
    deals && particulars(form, path),
    tools,
  );
  row.role = "group";
  row.ariaLabel = t("step", { n: index + 1 });
  return row;
}

/**
 * @param {Binding} form
 * @param {Path} list
 */
export function stepsEditor(form, list) {
  const restAt = () => listOf(form.get(list)).findIndex((step) => step?.cards === "rest");

  /** @param {Record<string, any> & {to: string}} step */
  function add(step) {
    const index = restAt() < 0 ? listOf(form.get(list)).length : restAt();
    return form.apply([...declaring(form, step.to), ["insert", [...list, index], step]]);
  }
  async function addPile() {
    const to = await askForPile();
    if (to) await add({ to, cards: 1 });
  }
  const key = keyOf(list);
  const isOpening = list.length === 1;
  const turned = isOpening ? "discard" : "board";
  return holder(
    list,
    "steps",
    listOf(form.get(list)).map((_, index) => stepRow(form, list, index)),
    html(
      "div",
      { class: "row" },
      addButton(`${key}:each`, t("addHands"), () => add({ to: "each", cards: 1 })),
      addButton(`${key}:up`, t("addTurned"), () => add({ to: turned, cards: 1, face: "up" })),
      addButton(`${key}:pile`, t("addPile"), addPile),
      isOpening &&
        restAt() < 0 &&
        addButton(`${key}:rest`, t("addStock"), () => add({ to: "stock", cards: "rest" })),
    ),
  );
}
