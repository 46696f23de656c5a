// What a person at the table can do, and the switches for faults, power and time.

import { byId, fill, html, refill } from "../common/dom.js";
import { language, machineWord } from "../common/language.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @import { Deed, Send } from "./state.js" */

const SWITCHES = /** @type {const} */ (["power", "supply", "helpers"]);
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));
const inputsIn = (/** @type {string} */ id) => byId(id).querySelectorAll("input");
const actionButtons = () => document.querySelectorAll("[data-action]");
const speeds = new Set([1, 2, 5, 20]);
const OUTCOME_SHOWN_MS = 8000;
/** @type {number | null} */
let proposedCount = null;
let outcomeTimer = 0;

export function showSwitches() {
  byId("port").textContent = state.port;
  for (const name of SWITCHES) input(name).checked = state[name];
  for (const each of inputsIn("faults")) each.checked = state.faults.includes(each.value);
}

/**
 * A speed that was set elsewhere, such as with --speed, joins the usual ones.
 * @param {Send} send
 */
export function showSpeeds(send) {
  speeds.add(state.speed);
  const chip = (/** @type {number} */ speed) =>
    html(
      "label",
      {},
      html("input", {
        type: "radio",
        name: "speed",
        "data-key": speed,
        checked: speed === state.speed,
        onchange: () => send("speed", speed),
      }),
      `${speed.toLocaleString(language())}×`,
    );
  refill(byId("speed"), [...speeds].sort((a, b) => a - b).map(chip));
}

/** The button that does what the screen asks is lit. A typed count stays until that changes. */
export function showAsked() {
  const { action, cards } = state.asked;
  for (const button of [...actionButtons(), byId("load-cards")]) {
    button.classList.toggle("primary", button.getAttribute("data-text") === action);
  }
  if (cards !== null && cards !== proposedCount) input("deck").valueAsNumber = cards;
  proposedCount = cards;
}

/**
 * Says for a while what came of an action, where the table does not show that.
 * @param {string | null} key
 */
export function showOutcome(key) {
  byId("outcome").textContent = key ? t(key) : "";
  clearTimeout(outcomeTimer);
  if (key) outcomeTimer = setTimeout(() => showOutcome(null), OUTCOME_SHOWN_MS);
}

/** @param {Deed} deed */
function told({ fault, action, cards, pressed }) {
  const cause = fault && `${machineWord(`fault.${fault.code}`, fault)}: `;
  if (!action) return [cause && html("b", {}, cause), t("players_pressed")];
  const deed = t(`did_${action}`, { n: cards });
  return [
    cause && html("b", {}, cause),
    t(pressed ? "players_did_and_pressed" : "players_did", { deed }),
  ];
}

export function showPlayers() {
  const { did, doing } = state.players;
  const lines = [...did.map(told), ...(doing ? [[t(doing)]] : [])];
  fill(
    byId("deeds"),
    lines.slice(-3).map((line) => html("li", {}, line)),
  );
}

// A calibration asks how far a card flew.
export function showRuler() {
  const cm = state.last_throw_cm;
  byId("ruler").textContent = cm === null ? t("no_throw") : t("last_throw", { cm });
}

/** @param {Send} send */
export function wireSwitches(send) {
  for (const name of SWITCHES) input(name).onchange = () => send(name, input(name).checked);
  for (const each of inputsIn("faults")) {
    each.onchange = () => send(each.checked ? "fault_on" : "fault_off", each.value);
  }
  for (const button of actionButtons()) {
    button.addEventListener("click", () => send(button.getAttribute("data-text") ?? ""));
  }
  byId("load").onsubmit = (event) => {
    event.preventDefault();
    const count = input("deck").valueAsNumber || state.asked.cards;
    if (count) send("load", count);
    else showOutcome(state.asked.cards === 0 ? state.why_none : "no_count");
  };
}
