// The page's own words. An element names its text in data-text, and its label in data-label.

import { translator } from "../common/language.js";

/** @type {Record<string, [string, string]>} */
const WORDS = {
  title: ["Cardwheel simulator", "Cardwheel-Simulator"],
  motto: [
    "The real firmware, on a simulated machine.",
    "Die echte Firmware in einem simulierten Gerät.",
  ],
  speed: ["Speed of time", "Tempo der Zeit"],
  stopped: [
    "The simulator has stopped. Start it again with: cardwheel sim serve",
    "Der Simulator läuft nicht mehr. Starte ihn neu mit: cardwheel sim serve",
  ],
  footer: [
    "Pick any cards to look at them or to move them. From a terminal:",
    "Wähle Karten, um sie anzusehen oder zu bewegen. Im Terminal:",
  ],
  table: ["The table from above", "Der Tisch von oben"],
  panel: ["The machine's panel", "Das Bedienfeld"],
  screen: ["The machine's screen", "Die Anzeige des Geräts"],
  screen_choice: ["{text}. Chosen: {choice}", "{text}. Gewählt: {choice}"],
  wheel: ["The wheel from the side", "Das Rad von der Seite"],
  left: ["Turn the knob left", "Knopf nach links drehen"],
  right: ["Turn the knob right", "Knopf nach rechts drehen"],
  knob: ["Push the knob", "Knopf drücken"],
  key_turn: ["turn", "drehen"],
  key_push: ["push", "drücken"],

  at_table: ["At the table", "Am Tisch"],
  counts: ["{tray} in the tray, {inside} in the wheel", "{tray} im Einzug, {inside} im Rad"],
  no_throw: ["No card has landed", "Noch keine Karte gelandet"],
  last_throw: ["Last card landed at {cm} cm", "Letzte Karte landete bei {cm} cm"],
  count: ["Cards to load", "Zahl der Karten"],
  load: ["Load cards", "Einlegen"],
  gather: ["Gather", "Einsammeln"],
  clear_table: ["Clear the table", "Tisch abräumen"],
  sort_out: ["Take out strangers", "Fremde aussortieren"],
  clear_tray: ["Empty the tray", "Einzug leeren"],
  set_aside: ["Set aside", "Beiseitelegen"],
  move_stock: ["Keep as stock", "Als Talon"],
  clear_catch: ["Clear it", "Leeren"],
  clear_jam: ["Clear a jam", "Stau beheben"],
  tap: ["Tap the wheel", "Ans Rad klopfen"],
  open_hood: ["Look under the hood", "Unter die Haube sehen"],
  helpers: ["Players load and unjam", "Spieler legen ein und helfen"],
  sound: ["Buzzer", "Summer"],
  no_cards: [
    "None of the cards that the screen asks for lie outside the machine.",
    "Außerhalb des Geräts liegt keine der verlangten Karten.",
  ],
  no_count: ["Type how many cards to load.", "Gib an, wie viele Karten es sein sollen."],
  no_discards: [
    "There are no discards. Pick cards and discard them first.",
    "Es ist nichts abgelegt. Wähle erst Karten und lege sie ab.",
  ],
  all_loaded: ["The cards are in the tray already.", "Die Karten liegen schon im Einzug."],
  rest_inside: [
    "The pack's other cards are still in the wheel. Press Deal to get them out, then load them.",
    "Die übrigen Karten des Blatts sind noch im Rad. Hole sie mit Deal heraus und lege sie dann ein.",
  ],
  choose_added: [
    "That is from the same pack. Turn the knob to “Added its own card”, and press Deal.",
    "Das ist vom selben Blatt. Drehe den Knopf auf „Eigene nachgelegt“ und drücke Deal.",
  ],
  loaded_old: [
    "That is more than the deck has, so the old pack made up the number.",
    "So viele Karten hat das Blatt nicht. Das alte Blatt hat ausgeholfen.",
  ],
  tap_freed: ["You tapped, and a card came loose.", "Beim Klopfen hat sich eine Karte gelöst."],
  tap_idle: ["You tapped, but no card was stuck.", "Du hast geklopft, aber keine Karte hing fest."],

  awaiting_discards: [
    "The players have no discards. Pick cards and discard them, or press Stop.",
    "Die Spieler haben nichts abgelegt. Wähle Karten und lege sie ab, oder drücke Stop.",
  ],
  reading: ["The players are reading the screen…", "Die Spieler lesen die Anzeige …"],
  players_did: ["The players {deed}.", "Die Spieler {deed}."],
  players_did_and_pressed: [
    "The players {deed} and pressed Deal.",
    "Die Spieler {deed} und drückten Deal.",
  ],
  players_pressed: ["The players pressed Deal.", "Die Spieler drückten Deal."],
  did_load: ["loaded {n} card|loaded {n} cards", "legten {n} Karte ein|legten {n} Karten ein"],
  did_clear_table: ["cleared the table", "räumten den Tisch ab"],
  did_clear_tray: ["emptied the tray", "leerten den Einzug"],
  did_clear_catch: ["cleared the catch tray", "leerten die Auffangschale"],
  did_set_aside: ["set the cards aside", "legten die Karten beiseite"],
  did_move_stock: ["moved the stock", "nahmen den Talon heraus"],
  did_clear_jam: ["freed the card", "lösten die Karte"],
  did_tap: ["tapped the wheel", "klopften ans Rad"],
  did_answer: ["answered", "antworteten"],

  beside: ["Beside the machine", "Neben dem Gerät"],
  tray: ["Tray", "Einzug"],
  catch: ["Catch tray", "Auffangschale"],
  loose: ["Loose cards", "Lose Karten"],
  uncounted: ["Uncounted", "Ungezählt"],
  aside: ["Set-aside cards", "Beiseitegelegt"],
  stock: ["Stock, kept apart", "Talon, beiseite"],
  discards: ["Discards", "Abgelegte Karten"],
  left_out: ["Left out", "Vergessen"],
  pack: ["Their own pack", "Ihr eigenes Blatt"],
  pack_first: ["Pack of {n}", "Blatt mit {n}"],
  pack_any: ["Poker pack of {n}", "Pokerblatt mit {n}"],
  pack_second: ["Second pack of {n}", "Zweites Blatt mit {n}"],
  pack_added: ["{n} card to add|{n} cards to add", "{n} Zusatzkarte|{n} Zusatzkarten"],
  pack_old: ["Old pack", "Altes Blatt"],
  whole: ["whole", "vollständig"],
  lying_here: ["{n} here", "{n} hier"],
  put_back: ["Put back in its box: {pack}", "Zurück in die Schachtel: {pack}"],
  box: ["Box it", "Einpacken"],
  out: ["out", "fehlt"],
  cards: ["{n} card|{n} cards", "{n} Karte|{n} Karten"],

  close: ["Put the cards down", "Karten hinlegen"],
  all_chosen: ["Pick some, or act on them all.", "Wähle einzelne, sonst gilt es für alle."],
  some_chosen: ["{n} picked", "{n} gewählt"],
  flip: ["Turn over", "Umdrehen"],
  discard: ["Discard", "Ablegen"],
  to_tray: ["Into the tray", "In den Einzug"],
  goal: ["Where to", "Wohin"],
  move: ["Move", "Bewegen"],
  is_up: ["face up", "offen"],

  trouble: ["Make trouble", "Störungen"],
  misfeed: ["Misfeeds", "Fehleinzüge"],
  double: ["Doubles", "Doppelte"],
  jam: ["Jams", "Staus"],
  stuck: ["Stuck cards", "Klemmende Karten"],
  slip: ["Lost steps", "Schrittverluste"],
  bounce: ["Noise", "Störsignale"],
  unseen: ["Unseen cards", "Übersehene Karten"],
  short: ["One short", "Eine zu wenig"],
  extra: ["One extra", "Eine zu viel"],
  power: ["Power", "Strom"],
  supply: ["12 V for the motors", "12 V für die Motoren"],
};

/** @type {Record<string, [string, string]>} What the buttons do, shown under the pointer. */
const TIPS = {
  load: [
    "Add this many cards to the tray, from those that the screen asks for.",
    "Lege so viele der verlangten Karten in den Einzug.",
  ],
  gather: [
    "Collect the game's cards from the table, and put them in the tray.",
    "Sammle die Karten des Spiels vom Tisch ein, und lege sie in den Einzug.",
  ],
  clear_table: [
    "Take all cards off the table, without loading them.",
    "Nimm alle Karten vom Tisch, ohne sie einzulegen.",
  ],
  clear_tray: [
    "Put the tray's cards back with their packs.",
    "Lege die Karten aus dem Einzug zu ihrem Blatt zurück.",
  ],
  sort_out: [
    "Take other packs' cards out of the tray and off the table.",
    "Nimm Karten anderer Blätter aus dem Einzug und vom Tisch.",
  ],
  clear_jam: [
    "Pull a stuck card out, and put it where the screen says.",
    "Ziehe eine klemmende Karte heraus, und lege sie hin, wo die Anzeige es sagt.",
  ],
  tap: ["Loosen cards that stick in their slots.", "Löse Karten, die in ihrem Fach hängen."],
  set_aside: [
    "Keep the catch tray's cards apart, until the screen asks for them.",
    "Lege die Karten der Auffangschale beiseite, bis die Anzeige sie verlangt.",
  ],
  move_stock: [
    "Take the catch tray's cards out, and keep them as the stock.",
    "Nimm die Karten aus der Auffangschale, und behalte sie als Talon.",
  ],
  clear_catch: [
    "Put the catch tray's cards back with their packs.",
    "Lege die Karten der Auffangschale zu ihrem Blatt zurück.",
  ],
};

export const t = translator(WORDS);
export const hasWords = (/** @type {string} */ key) => key in WORDS;
const tip = translator(TIPS);

export function showWords() {
  for (const element of document.querySelectorAll("[data-text]")) {
    const key = element.getAttribute("data-text") ?? "";
    element.textContent = t(key);
    if (key in TIPS) element.setAttribute("title", tip(key));
  }
  for (const element of document.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", t(element.getAttribute("data-label") ?? ""));
  }
}
