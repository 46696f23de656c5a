// Keeps the page in step with the simulator, and sends it what the person does.

import { byId } from "../common/dom.js";
import { followLanguage } from "../common/language.js";
import { followServer } from "../common/live.js";
import { soundBuzzer } from "./buzzer.js";
import { showHand, wireHand } from "./hand.js";
import { showScreen, showScreenWords, wirePanel } from "./panel.js";
import { showShelf } from "./shelf.js";
import { state } from "./state.js";
import {
  showAsked,
  showOutcome,
  showPlayers,
  showRuler,
  showSpeeds,
  showSwitches,
  wireSwitches,
} from "./switches.js";
import { showTable } from "./table.js";
import { showWheel } from "./wheel.js";
import { hasWords, showWords, t } from "./words.js";

/** @import { Send, State } from "./state.js" */

/** @type {[() => void, (keyof State)[]][]} Each view, and the parts of the state that it shows. */
const VIEWS = [
  [showWords, []],
  [showScreen, ["screen"]],
  [showScreenWords, ["screen_words"]],
  [showWheel, ["wheel", "beside"]],
  [showTable, ["turret_deg", "seats", "places", "heaps", "flying", "is_question"]],
  [() => showShelf(send), ["heaps", "beside"]],
  [showHand, ["heaps", "beside", "seats", "places"]],
  [showRuler, ["last_throw_cm"]],
  [showAsked, ["asked"]],
  [showPlayers, ["players"]],
  [showSwitches, ["port", "power", "supply", "helpers", "faults"]],
  [() => showSpeeds(send), ["speed"]],
];

/** @type {Set<string>} */
const changed = new Set();
const sendMessage = followServer(receive, () => showNotice(t("stopped")));

/** @type {Send} */
function send(action, value = null) {
  showOutcome(null);
  sendMessage([action, value]);
}

/** @param {string} text */
function showNotice(text) {
  byId("notice").textContent = text;
  byId("notice").hidden = !text;
}

function draw() {
  followLanguage(state.language);
  for (const [show, keys] of VIEWS) {
    if (changed.has("language") || keys.some((key) => changed.has(key))) show();
  }
  changed.clear();
}

/** @param {Partial<State> & {error?: string, code?: string, outcome?: string}} message */
function receive({ error, code, outcome, ...changes }) {
  if (error) return code && hasWords(code) ? showOutcome(code) : console.warn(error);
  if (outcome) return showOutcome(outcome);
  if (changes.port) showNotice("");
  if (!changed.size) requestAnimationFrame(draw);
  Object.assign(state, changes);
  for (const key of Object.keys(changes)) changed.add(key);
  soundBuzzer(); // also in a tab that is hidden, and draws nothing
}

showWords();
wirePanel(send);
wireHand(send);
wireSwitches(send);
