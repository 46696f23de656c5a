// The hand in sentences, mostly the machine's own.

import { inLanguage, machineWord, placeName, translator } from "../../common/language.js";
import { state } from "../machine.js";

/** @import { Hand } from "./types.js" */

const t = translator({
  hand: ["Hand {n}", "Spiel {n}"],
});
const SHUFFLE = "_shuffle";

/** @param {number | string} to */
export const nameOf = (to) => placeName(to, state.evening?.table.names);

/** @param {number[]} seats */
export const sideName = (seats) => seats.map(nameOf).join(" & ");

/** The hand, unless it is only a shuffle. */
export function gameInPlay() {
  const hand = state.evening?.hand;
  return hand && hand.game !== SHUFFLE ? hand : null;
}

/**
 * Nobody, while the machine is still asking.
 * @param {Hand | null} hand
 */
export const dealerOf = (hand) =>
  state.status.prompt?.code === "choose_dealer" ? 0 : hand?.dealer;

/** @param {Hand} hand */
export function facts(hand) {
  const { round, rounds, number } = hand;
  return [
    inLanguage(hand.option_name),
    rounds ? machineWord("action.round", { round, rounds }) : number && t("hand", { n: number }),
    dealerOf(hand) && machineWord("action.dealer_is", { to: nameOf(hand.dealer) }),
    inLanguage(hand.stage),
  ].filter(Boolean);
}

/** Why the next hand would be refused, if that is for the number of players. */
export function misfit() {
  const [counts, table] = [gameInPlay()?.player_counts, state.evening?.table];
  const players = table ? table.chairs - table.out.length : 0;
  if (!players || !counts?.length || counts.includes(players)) return "";
  const [first, last] = [counts[0], counts[counts.length - 1]];
  if (last === 1) return machineWord("text.only_for_one", { players });
  let allowed = `${last}`;
  if (counts.length > 2 && last - first < counts.length) {
    allowed = machineWord("text.from_to", { first, last });
  } else if (counts.length > 1) {
    allowed = machineWord("text.or", { some: counts.slice(0, -1).join(", "), last });
  }
  return machineWord("text.not_for", { allowed, players });
}

/**
 * What people must know or do, now that a hand or a stage has been dealt.
 * @param {Hand} hand
 */
export function hints(hand) {
  if (hand.game === SHUFFLE) return [machineWord("text.shuffled", { cards: hand.piles[0].cards })];
  const about = (/** @type {string} */ key, /** @type {number | null} */ seat) =>
    seat && machineWord(key, { to: nameOf(seat) });
  const turnUp = hand.turn_up.map(({ to, cards }) => nameOf(to) + (cards > 1 ? ` ×${cards}` : ""));
  return [
    about("text.drawn", hand.drawn),
    about("text.extra", hand.extra),
    hand.reshuffled && machineWord("text.reshuffled"),
    turnUp.length && machineWord("text.turn_up", { places: turnUp.join(", ") }),
    ...hand.short.map(({ to, cards }) => machineWord("text.short", { to: nameOf(to), cards })),
    ...hand.sitting_out.map((seat) => about("text.sits_out", seat)),
    ...hand.notes.map(inLanguage),
    hand.aside && machineWord("text.aside", { cards: hand.aside }),
    hand.adds && machineWord("text.adds_later", { cards: hand.adds }),
    hand.shoe && machineWord("text.shoe_goes_on"),
    hand.round === hand.rounds && machineWord("text.last_round"),
  ].flatMap((line) => line || []);
}
