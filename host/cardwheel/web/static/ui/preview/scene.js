// A deal's preview as a table at one moment.

import { placeName } from "../../common/language.js";

/** @import { Aim } from "../../common/geometry.js" */
/** @import { Card, Place, Scene } from "../../common/table.js" */

/** @typedef {{to: number | string, spot: string | null, cell: number, aim: Aim}} Where */
/** @typedef {Where & {cards: number, face_up: boolean}} Throw */
/**
 * @typedef {object} DealPart The opening deal, or a stage.
 * @property {string | null} stage
 * @property {boolean} repeat
 * @property {Throw[]} sequence
 * @property {{cards: number, note: string}[]} loads
 * @property {string[]} notes
 * @property {number} inside
 */
/**
 * @typedef {object} Preview As the profiles' preview.py gives it.
 * @property {number} players
 * @property {number[]} player_counts
 * @property {string | null} option
 * @property {Record<string, string>} options
 * @property {number} hand
 * @property {boolean} has_own_seats
 * @property {number} rounds
 * @property {number} dealer
 * @property {number} deck
 * @property {string} deck_note
 * @property {string} about
 * @property {DealPart[]} parts
 * @property {Aim[]} seats
 * @property {Where[]} places
 */

const FLIGHT_CARDS = 3; // so many are in the air at once
const MOST_NAMED_PILES = 3;
const FAN_MM = 11;
const WIDEST_FAN_MM = 120;

/** @param {DealPart[]} parts */
export const cardsIn = (parts) =>
  parts.flatMap(({ sequence }) =>
    sequence.flatMap((each) => Array.from({ length: each.cards }, () => each)),
  );

/**
 * The piles, if there are so many that the table has no room for their names.
 * @param {Preview} preview
 */
export function unnamedPiles({ places }) {
  const piles = new Set(places.map(({ to }) => to).filter((to) => typeof to === "string"));
  piles.delete("stock");
  return piles.size > MOST_NAMED_PILES ? [...piles] : [];
}

/** @param {Where} where */
const heapOf = ({ to, aim }) => `${to} ${aim}`;

/**
 * @param {Preview} preview
 * @param {number} partIndex Earlier parts lie there already.
 * @param {number} share of this part that has been dealt, from 0 to 1
 * @returns {Scene}
 */
export function sceneAt(preview, partIndex, share) {
  const all = cardsIn(preview.parts.slice(0, partIndex + 1));
  const earlier = cardsIn(preview.parts.slice(0, partIndex)).length;
  const reached = earlier + share * (all.length - earlier + FLIGHT_CARDS - 1);
  const thrown = all.slice(0, Math.ceil(reached));
  const count = (/** @type {number | string} */ to) => thrown.filter((c) => c.to === to).length;
  const named = (/** @type {number | string} */ to) =>
    count(to) ? `${placeName(to)}: ${count(to)}` : placeName(to);
  const isHand = (/** @type {Where} */ { to, aim, cell, spot }) =>
    typeof to === "number" && !cell && !spot && Math.abs(aim[1] - preview.seats[to - 1][1]) < 40;

  /** @type {Card[]} */
  const cards = thrown.map((card, index) => {
    const heap = all.flatMap((other, at) => (heapOf(other) === heapOf(card) ? [at] : []));
    const gapMm = isHand(card) ? Math.min(FAN_MM, WIDEST_FAN_MM / heap.length) : 0;
    const sidewaysMm = (heap.indexOf(index) - (heap.length - 1) / 2) * gapMm;
    return {
      key: index,
      aim: card.aim,
      up: card.face_up,
      face: "♠",
      flown: index < earlier ? 1 : Math.min(1, (reached - index) / FLIGHT_CARDS),
      sidewaysMm,
      twistDeg: isHand(card) ? sidewaysMm / 5 - 90 : 2 * Math.sin(index * 13),
      attributes: { "data-to": card.to },
    };
  });
  const isCrowded = unnamedPiles(preview).length > 0;
  /** @type {Place[]} */
  const places = preview.places.map((place, key) => {
    const row = preview.places.filter(({ to }) => to === place.to);
    const isLabelled = typeof place.to === "string" && place === row[0];
    const isUnused = place.to === "stock" && !all.some(({ to }) => to === "stock");
    const words = isCrowded && place.to !== "stock" ? `${count(place.to) || ""}` : named(place.to);
    const label = isLabelled && !isUnused ? words : "";
    const kind = isHand(place) ? "mat" : "";
    return { key, aim: place.aim, kind, label, row: row.map(({ aim }) => aim) };
  });
  const chairs = preview.seats.map((aim, index) => {
    const seat = index + 1;
    const served = cardsIn(preview.parts).filter(({ to }) => typeof to === "number");
    const sitsOut = served.length > 0 && !served.some(({ to }) => to === seat);
    const kind = `${seat === preview.dealer ? "dealer" : ""} ${sitsOut ? "out" : ""}`;
    return { key: seat, aim, label: named(seat), kind };
  });
  const turretDeg = share < 1 ? thrown.at(-1)?.aim[0] : undefined;
  return { chairs, places, cards, turretDeg };
}
