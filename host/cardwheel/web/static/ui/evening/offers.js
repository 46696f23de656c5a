// Each thing that the machine offers: its label, and what choosing it does.

import { html } from "../../common/dom.js";
import { inLanguage, machineWord, translator } from "../../common/language.js";
import { PLAYER_COUNTS } from "../choices.js";
import { labelled } from "../controls.js";
import { attempt, state } from "../machine.js";
import { ask } from "../messages.js";
import { goTo } from "../tabs.js";
import { gameInPlay, misfit, nameOf } from "./words.js";

const t = translator({
  back: ["Back", "Zurück"],
  dealer: ["Dealer", "Geber"],
  round: ["Round", "Runde"],
  newSheet: [
    "A new score sheet begins, and the first hand is dealt.",
    "Eine neue Punkteliste beginnt, und das erste Spiel wird gegeben.",
  ],
  allOut: ["All cards come out into the catch tray.", "Alle Karten kommen in die Auffangschale."],
});
const NEED_FITTING_TABLE = ["hand", "redeal", "change", "new_game"];

/** @param {string} what */
const next = (what) => attempt("deal_next", { what });

/** @param {string} offer */
export function labelOf(offer) {
  const hand = state.evening?.hand;
  const stage = inLanguage(hand?.next_stage?.name);
  if (offer === "again") return `${stage}: ${nameOf(hand?.again ?? 0)}`;
  if (offer === "stage" && hand?.again) return `${stage}: ${machineWord("text.other_seat")}`;
  if (offer === "stage") return `${machineWord("action.deal")}: ${stage}`;
  if (offer === "back") return t("back");
  const key = {
    answer: "action.resume",
    change: hand?.rounds ? "action.change_round" : "action.change_dealer",
    games: gameInPlay() ? "action.other_game" : "title.games",
    shuffle: "action.shuffle_only",
    quick_deal: "title.quick_deal",
  }[offer];
  return machineWord(key ?? `action.${offer}`);
}

/** @param {string} offer */
export const isPossible = (offer) => !(NEED_FITTING_TABLE.includes(offer) && misfit());

/** Whether cards are in people's hands, or on their way there. */
function wouldEndHand() {
  const { phase, inside, job } = state.status;
  return Boolean(
    gameInPlay() && (inside || phase === "dealt" || (phase !== "idle" && job === "deal")),
  );
}

/**
 * One stray click must not end a hand.
 * @param {string} offer
 * @param {string} more
 */
async function confirmed(offer, more = "") {
  if (!wouldEndHand()) return true;
  const text = `${machineWord("text.ends_hand")} ${more}`;
  return Boolean(await ask(labelOf(offer), text, { yes: labelOf(offer) }));
}

/**
 * @param {number} count
 * @param {number} chosen
 * @param {(number: number) => string | false} label false leaves it out
 */
function numberChoice(count, chosen, label = String) {
  const options = Array.from({ length: count }, (_, index) => index + 1).map(
    (value) => label(value) && html("option", { value, selected: value === chosen }, label(value)),
  );
  return html("select", {}, options);
}

async function changeDealer() {
  const [hand, table] = [gameInPlay(), state.evening?.table];
  if (!hand || !table) return;
  const due = hand.next_hand ?? hand;
  const present = (/** @type {number} */ chair) => !table.out.includes(chair) && nameOf(chair);
  const dealer = numberChoice(table.chairs || hand.players, due.dealer, present);
  dealer.append(html("option", { value: "random" }, machineWord("text.at_random")));
  const round = numberChoice(hand.rounds, due.round);
  const fields = [labelled(t("dealer"), dealer), hand.rounds > 0 && labelled(t("round"), round)];
  if (!(await ask(labelOf("change"), fields, { deal: machineWord("action.deal") }))) return;
  return attempt("deal_next", {
    what: "hand",
    dealer: Number(dealer.value) || dealer.value,
    round_number: hand.rounds ? Number(round.value) : null,
  });
}

async function quickDeal() {
  const [lastPlayers, lastCards] = state.menu?.quick_deal ?? [4, 5];
  const players = numberChoice(PLAYER_COUNTS.length, lastPlayers);
  const cards = numberChoice(state.hello?.slots ?? 0, lastCards);
  const fitWheel = () => {
    const most = Math.floor(cards.length / Number(players.value));
    for (const option of cards.options) option.hidden = option.disabled = option.index >= most;
    cards.selectedIndex = Math.min(cards.selectedIndex, most - 1);
  };
  fitWheel();
  players.onchange = fitWheel;
  const body = [
    labelled(machineWord("text.how_many"), players),
    labelled(machineWord("title.cards_each"), cards),
    wouldEndHand() && html("p", { class: "faint" }, machineWord("text.ends_hand")),
  ];
  if (!(await ask(labelOf("quick_deal"), body, { deal: machineWord("action.deal") }))) return;
  return attempt("shuffle", { players: Number(players.value), cards: Number(cards.value) });
}

async function newGame() {
  const hand = gameInPlay();
  if (!hand || !(await ask(labelOf("new_game"), t("newSheet"), { yes: labelOf("new_game") })))
    return;
  return attempt("new_game", {
    game: hand.game,
    chairs: state.evening?.table.chairs || hand.players,
  });
}

const resume = () => attempt("resume");

/** @type {Record<string, () => unknown>} Any other is a word for the request `next`. */
const ACTIONS = {
  back: () => attempt("back"),
  resume,
  recount: resume,
  added: resume,
  load_on: resume,
  discards: () => next("reshuffle"),
  redeal: async () => (await confirmed("redeal")) && next("redeal"),
  restart: async () => (await confirmed("restart")) && next("redeal"),
  empty: async () => (await confirmed("empty", t("allOut"))) && attempt("empty_wheel"),
  empty_all: async () =>
    (await confirmed("empty_all", t("allOut"))) && attempt("empty_wheel", { every_slot: true }),
  calibrate: async () => (await confirmed("calibrate")) && attempt("calibrate"),
  shuffle: async () => (await confirmed("shuffle")) && attempt("shuffle"),
  change: changeDealer,
  quick_deal: quickDeal,
  numbers: quickDeal,
  new_game: newGame,
  games: () => goTo("games"),
};

/** @param {string} offer */
export const take = (offer) => (ACTIONS[offer] ?? (() => next(offer)))();

/**
 * The second click of a double click would land on whatever is offered next.
 * @param {string} offer
 * @param {string} kind
 */
export const offerButton = (offer, kind = "") =>
  html(
    "button",
    {
      type: "button",
      class: kind,
      "data-key": offer,
      disabled: !isPossible(offer),
      onclick: (/** @type {MouseEvent} */ event) => event.detail < 2 && take(offer),
    },
    labelOf(offer),
  );
