// The table from above, with as many cards as the machine says that it has dealt to each place.

import { translator } from "../../common/language.js";
import { createTable } from "../../common/table.js";
import { state } from "../machine.js";
import { followPlan, tableShape } from "../plan.js";
import { dealerOf, gameInPlay, nameOf } from "./words.js";

/** @import { Aim } from "../../common/geometry.js" */
/** @import { Card, Place } from "../../common/table.js" */
/** @import { Plan } from "../plan.js" */
/** @import { Hand } from "./types.js" */

const t = translator({ table: ["The table from above", "Der Tisch von oben"] });
/** @type {Aim} */
const CATCH_TRAY = [0, 350];
const MOST_FANNED = 9;
const MOST_HEAPED = 4;

/**
 * @param {string} key
 * @param {Aim} aim
 * @param {number} count
 * @param {number} stepMm
 * @returns {Card[]}
 */
const sideBySide = (key, aim, count, stepMm) =>
  Array.from({ length: count }, (_, index) => ({
    key: `${key}-${index}`,
    aim,
    sidewaysMm: (index - (count - 1) / 2) * stepMm,
    twistDeg: stepMm > 5 ? 90 : 0,
  }));

/**
 * @param {Plan} plan
 * @param {Hand} hand
 */
function pilesOf(plan, hand) {
  /** @type {{places: Place[], cards: Card[]}} */
  const drawn = { places: [], cards: [] };
  for (const { to, cards } of hand.piles) {
    const row = plan.places.find((place) => place.to === to && place.is_row)?.aims ?? [];
    const heap = plan.places.find((place) => place.to === to && !place.is_row)?.aims[0];
    const usual = to === "stock" ? CATCH_TRAY : plan.piles.find(({ name }) => name === to)?.aim;
    const aim = heap ?? row[0] ?? usual;
    if (!aim || !cards) continue;
    const key = `pile-${to}`;
    const label = hand.piles.length > 5 ? `${cards}` : `${nameOf(to)} ×${cards}`;
    drawn.places.push({ key, aim, label, row: row.slice(0, cards) });
    drawn.cards.push(...row.slice(0, cards).map((aim, cell) => ({ key: `${key}@${cell}`, aim })));
    drawn.cards.push(...sideBySide(key, aim, Math.min(MOST_HEAPED, cards - row.length), 3));
  }
  return drawn;
}

export function createPicture() {
  const table = createTable(t("table"));
  const planFor = followPlan(update);

  function update() {
    if (!state.evening) return;
    const hand = state.status.phase === "idle" ? null : gameInPlay();
    const { chairs, out } = hand ? { chairs: hand.players, out: hand.out } : state.evening.table;
    const plan = chairs ? planFor(chairs) : null;
    if (chairs && !plan) return;
    const seats = (plan?.seats ?? []).map((wish, index) => {
      const chair = index + 1;
      const aim = plan?.places.find(({ to, spot }) => to === chair && !spot)?.aims[0] ?? wish;
      const kinds = {
        out: out.includes(chair),
        folded: hand?.folded.includes(chair) || hand?.sitting_out.includes(chair),
        dealer: dealerOf(hand) === chair,
        chosen: state.status.prompt?.to === chair || state.status.fault?.to === chair,
      };
      const kind = Object.entries(kinds).flatMap(([name, applies]) => (applies ? name : []));
      const cards = hand?.folded.includes(chair) ? 0 : (hand?.seats[index] ?? 0);
      return { key: `seat-${chair}`, aim, kind: kind.join(" "), label: nameOf(chair), cards };
    });
    const piles = plan && hand ? pilesOf(plan, hand) : { places: [], cards: [] };
    table.draw({
      shape: tableShape(),
      roomFor: [...(plan?.seats ?? [[90, 350]]), ...(plan?.places.flatMap((p) => p.aims) ?? [])],
      chairs: seats,
      places: [
        ...seats.map(({ key, aim, kind, cards }) => ({
          key,
          aim,
          kind: `mat ${kind}`,
          label: cards ? `${cards}` : "",
        })),
        ...piles.places,
      ],
      cards: [
        ...seats.flatMap(({ key, aim, cards }) =>
          sideBySide(key, aim, Math.min(cards, MOST_FANNED), cards > 5 ? 16 : 28),
        ),
        ...piles.cards,
      ],
    });
  }
  return { element: table.element, update };
}
