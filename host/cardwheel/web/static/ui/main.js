// The frame around the parts: tabs, language, and whether there is a machine.

import { byId, fill, html, refill, setAttributes } from "../common/dom.js";
import { followLanguage, machineWord, translator } from "../common/language.js";
import { followServer } from "../common/live.js";
import { care } from "./care/part.js";
import { editor } from "./editor/part.js";
import { evening } from "./evening/part.js";
import { games } from "./games/part.js";
import { Refusal, state } from "./machine.js";
import { say } from "./regions.js";
import { seats } from "./seats/part.js";
import { currentTab, goTo, TABS } from "./tabs.js";

/** @import { Tab } from "./tabs.js" */

/**
 * @typedef {object} View
 * @property {() => void} [open] Called when its tab opens.
 * @property {() => void} update Called when its tab opens, and while it is open at each change.
 * @property {() => void} [whileHidden] Called at each change while it is not.
 */
/**
 * @typedef {object} Part
 * @property {(root: HTMLElement) => View} mount Called again when the language changes.
 * @property {boolean} [needsMachine] Then it is neither shown nor updated without one.
 * @property {boolean} [showsNeeds] It shows the machine's questions and faults itself.
 */

/** @type {Record<Tab, Part>} */
const PARTS = { games, editor, seats, evening, care };

const t = translator({
  games: ["Games", "Spiele"],
  editor: ["Editor", "Editor"],
  seats: ["Seats", "Plätze"],
  evening: ["Evening", "Abend"],
  care: ["Care", "Pflege"],
  connected: ["Connected", "Verbunden"],
  simulated: ["Simulated machine", "Simulierte Maschine"],
  simulatedAt: ["Simulated: {phase}", "Simuliert: {phase}"],
  absent: ["No machine", "Keine Maschine"],
  waiting: ["Waiting for a machine", "Warte auf eine Maschine"],
  plugIn: [
    "Plug a Cardwheel in by USB, and this page finds it. Games and the editor work meanwhile.",
    "Schließe ein Cardwheel per USB an, dann findet es diese Seite. Spiele und Editor gehen auch so.",
  ],
  simulate: ["To try a simulated one, run:", "Eine simulierte startest du mit:"],
  show: ["Go to the evening", "Zum Abend"],
});
const MERELY_ABSENT = ["not_found", "port_missing", "disconnected"];

/** @type {Map<Tab, {root: HTMLElement, view?: View}>} */
const mounted = new Map();
const waiting = html("div", { class: "waiting stack" });
let shownBanner = "";

function build() {
  const tabButton = (/** @type {Tab} */ tab) =>
    html("button", { id: `tab-${tab}`, role: "tab", onclick: () => goTo(tab) }, t(tab));
  fill(byId("tabs"), TABS.map(tabButton));
  for (const tab of TABS) {
    const root = html("section", { id: `${tab}-part`, role: "tabpanel", "aria-label": t(tab) });
    mounted.set(tab, { root });
  }
  fill(
    waiting,
    html("h2", {}, t("waiting")),
    html("p", {}, t("plugIn")),
    html("p", { class: "faint" }, t("simulate"), " ", html("code", {}, "cardwheel --sim ui")),
  );
  fill(byId("parts"), waiting, ...[...mounted.values()].map(({ root }) => root));
}

function show() {
  const open = currentTab();
  waiting.hidden = Boolean(state.hello) || !PARTS[open].needsMachine;
  for (const [tab, shown] of mounted) {
    const isOpen = tab === open;
    setAttributes(byId(`tab-${tab}`), { "aria-selected": `${isOpen}`, tabindex: isOpen ? 0 : -1 });
    const wasHidden = !shown.view || shown.root.hidden;
    shown.root.hidden = !isOpen || !waiting.hidden;
    if (shown.root.hidden) {
      shown.view?.whileHidden?.();
      continue;
    }
    shown.view ??= PARTS[tab].mount(shown.root);
    if (wasHidden) shown.view.open?.();
    shown.view.update();
  }
  say(byId("connection"), connectionInWords());
  byId("connection").classList.toggle("connected", Boolean(state.hello));
  showBanner(open);
}

function connectionInWords() {
  if (!state.hello) return t("absent");
  const phase = machineWord(`busy.${state.status?.phase}`);
  if (!state.hello.is_simulated) return phase || t("connected");
  return phase ? t("simulatedAt", { phase }) : t("simulated");
}

/** @param {Tab} open */
function showBanner(open) {
  const { problem, words } = state;
  const trouble = problem && !MERELY_ABSENT.includes(problem.code) && new Refusal(problem).message;
  const need = !PARTS[open].showsNeeds && (words?.fault?.[0] ?? words?.prompt);
  const text = trouble || need || "";
  if (text === shownBanner) return;
  shownBanner = text;
  const wayOn = need && html("button", { onclick: () => goTo("evening") }, t("show"));
  refill(byId("banner"), html("span", {}, text), wayOn);
  byId("banner").hidden = !text;
}

/** @param {Partial<typeof state>} changes */
function take(changes) {
  Object.assign(state, changes);
  // A pulled cable should not change the language under someone's hands.
  if (state.settings && followLanguage(state.settings.language)) build();
  show();
}

byId("tabs").onkeydown = (event) => {
  const at = TABS.indexOf(currentTab());
  const index = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
  if (index === undefined || event.altKey) return;
  event.preventDefault();
  goTo(TABS[(index + TABS.length) % TABS.length]);
};
addEventListener("popstate", () => {
  if (!mounted.size) return;
  byId(`tab-${currentTab()}`).focus(); // or the keyboard would be left in a hidden part
  show();
});

followServer(
  (changes) => {
    if (!mounted.size) {
      followLanguage(changes.settings?.language);
      build();
    }
    take(changes);
  },
  () => {
    if (!mounted.size) build();
    const nothing = Object.fromEntries(Object.keys(state).map((key) => [key, null]));
    take({ ...nothing, problem: { code: "no_server", message: "" } });
  },
);
