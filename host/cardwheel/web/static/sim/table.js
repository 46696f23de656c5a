// The table from above. The physics says where a card lands; its slide and untidiness are drawn here.

import { byId, svg } from "../common/dom.js";
import { createTable } from "../common/table.js";
import { backOf, lookOf } from "./faces.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @import { Aim } from "../common/geometry.js" */
/** @import { Aimed, LandedHeap, Seat } from "./state.js" */

const FAN_MM = 62;
/** @type {Aim} */
const USUAL_SEAT = [180, 350];

const table = createTable("");
table.element.id = "table";
table.element.setAttribute("data-label", "table");
table.turret.append(
  svg("g", { id: "fins" }),
  svg("rect", {
    id: "tray-cards",
    "data-heap": "tray",
    x: -44,
    y: -128,
    width: 88,
    height: 63,
    rx: 6,
  }),
);
byId("stage").prepend(table.element);

/**
 * @param {Aimed} thing
 * @returns {Aim}
 */
const aimOf = (thing) => [thing.angle_deg, thing.throw_mm];

/** @param {LandedHeap} heap */
export const nameOf = ({ key, name, spot }) => [name || t(key), spot].filter(Boolean).join(", ");

/** @param {string} owner */
const cardsOf = (owner) => state.heaps.flatMap((heap) => (heap.owner === owner ? heap.cards : []));

export function showTable() {
  const { seats, heaps, places } = state;
  const stock = heaps.find(({ key }) => key === "catch");
  table.draw({
    turretDeg: state.turret_deg,
    roomFor: [USUAL_SEAT, ...[...seats, ...places, ...heaps.flatMap((h) => h.cards)].map(aimOf)],
    chairs: seats.map((seat) => ({
      key: seat.key,
      aim: aimOf(seat),
      label: chairLabel(seat),
      kind: marksOf(seat),
      attributes: { "data-heap": seat.key },
    })),
    places: [
      ...seats.map((seat) => ({
        key: seat.key,
        aim: aimOf(seat),
        kind: `mat ${marksOf(seat)}`,
        mark: `${seat.number}`,
        // Cards cover the mark.
        label: state.is_question && cardsOf(seat.key).length ? `${seat.number}` : "",
      })),
      ...places.flatMap((pile) => {
        const row = cardsOf(pile.key).map(aimOf);
        const label = `${pile.name} · ${row.length}`;
        return row.length ? { key: pile.key, aim: aimOf(pile), label, row } : [];
      }),
      ...(stock ? [stockPlace(stock)] : []),
    ],
    cards: heaps.flatMap(drawnCards),
  });
}

/** @param {LandedHeap} heap */
const stockPlace = (heap) => ({
  key: heap.key,
  aim: /** @type {Aim} */ ([0, 0]),
  label: `${nameOf(heap)} · ${heap.cards.length}`,
});

/** @param {Seat} seat */
function chairLabel({ key, name, number, is_named: isNamed, is_out: isOut }) {
  const holds = cardsOf(key).length;
  return [isNamed ? `${number} ${name}` : name, isOut ? t("out") : holds]
    .filter(Boolean)
    .join(" · ");
}

/** @param {Seat} seat */
function marksOf(seat) {
  const marks = {
    out: seat.is_out,
    dealer: seat.is_dealer,
    folded: seat.is_folded,
    chosen: seat.is_meant,
  };
  return Object.entries(marks)
    .flatMap(([mark, holds]) => (holds ? mark : []))
    .join(" ");
}

/** @param {LandedHeap} heap */
function drawnCards(heap) {
  const isFanned = heap.kind === "seat" && !cardsOf(heap.owner).some((card) => card.is_laid_out);
  const label = `${nameOf(heap)}: ${t("cards", { n: heap.cards.length })}`;
  return heap.cards.map((card, rank) => {
    const scatter = Math.sin(card.id * 12.9898);
    const { sign, ink } = lookOf(card.face);
    const isTop = rank === heap.cards.length - 1;
    return {
      key: card.id,
      aim: aimOf(card),
      face: sign,
      up: card.up,
      kind: `${ink} ${backOf(card.pack)}`,
      flown: state.flying[card.id],
      sidewaysMm: isFanned ? FAN_MM * Math.sin(rank * 2.4) * Math.min(1, rank / 4) : 3 * scatter,
      twistDeg: scatter * (isFanned ? 16 : 3),
      attributes: {
        "data-heap": heap.key,
        "data-place": heap.name,
        role: isTop && "button",
        tabindex: isTop && 0,
        "aria-label": isTop && label,
      },
    };
  });
}
