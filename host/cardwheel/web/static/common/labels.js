// Finds each place's label a clear spot on the table. Lengths are millimetres.

import { landingPoint, pointAt } from "./geometry.js";

/** @import { Aim, Outline, Point } from "./geometry.js" */
/** @typedef {Point & {radius: number}} Disc */
/** @typedef {{aim: Aim, label?: string, row?: Aim[], kind?: string}} Labelled */

const LABEL_PX = 36;
const HALF_HEIGHT_MM = 20;
const LABEL_GAP_MM = 44;
const CARD_RADIUS_MM = 56;
const MAT_RADIUS_MM = 62;
const MAT_LABEL_INWARDS_MM = 84;
/** @type {Disc[]} */
const MACHINE = [{ x: 0, y: 0, radius: 140 }];

const ruler = new OffscreenCanvas(1, 1).getContext("2d");

/**
 * An element could be measured only while it is shown.
 * @param {string} label
 * @param {number} sizePx
 */
export function widthOf(label, sizePx) {
  if (ruler) ruler.font = `600 ${sizePx}px system-ui, sans-serif`;
  return ruler?.measureText(label).width ?? 0;
}

/** @param {Labelled} place */
const isMat = ({ kind }) => Boolean(kind?.split(" ").includes("mat"));

/**
 * @param {Point} middle
 * @param {Point} step
 * @param {number} radius
 * @returns {Disc[]}
 */
const threeDiscs = ({ x, y }, step, radius) =>
  [-1, 0, 1].map((n) => ({ x: x + n * step.x, y: y + n * step.y, radius }));

/** @param {Labelled} thing */
const discsOf = (thing) =>
  isMat(thing)
    ? threeDiscs(landingPoint(thing.aim), pointAt(thing.aim[0] + 90, 55), MAT_RADIUS_MM)
    : [{ ...landingPoint(thing.aim), radius: CARD_RADIUS_MM }];

/**
 * Round a card, beginning above or below it on the side away from the machine.
 * @param {Point} card
 * @param {number} halfWidth
 * @returns {Point[]}
 */
function spotsAround({ x, y }, halfWidth) {
  const [outX, outY] = [x < 0 ? -1 : 1, y < 0 ? -1 : 1];
  const [side, above] = [CARD_RADIUS_MM + halfWidth, CARD_RADIUS_MM + HALF_HEIGHT_MM];
  const slid = Math.max(0, halfWidth - CARD_RADIUS_MM / 2);
  const offsets = [
    ...[above, -above].flatMap((dy) => [0, slid, -slid].map((dx) => [dx, dy])),
    ...[side, -side].map((dx) => [dx, 0]),
  ];
  return offsets.map(([dx, dy]) => ({ x: x + outX * dx, y: y + outY * dy }));
}

/**
 * @param {Point} spot
 * @param {number} halfWidth
 * @param {Disc[]} discs
 */
function crowding(spot, halfWidth, discs) {
  const depths = discs.map(({ x, y, radius }) => {
    const dx = Math.max(0, Math.abs(x - spot.x) - halfWidth);
    const dy = Math.max(0, Math.abs(y - spot.y) - HALF_HEIGHT_MM);
    return Math.max(0, Math.round(radius - Math.hypot(dx, dy)));
  });
  return depths.reduce((sum, depth) => sum + depth, 0);
}

/**
 * How far a label's outer corner lies beyond the felt.
 * @param {Point} spot
 * @param {number} halfWidth
 * @param {Outline} outline
 */
function overhang({ x, y }, halfWidth, outline) {
  const dx = Math.max(0, Math.abs(x) + halfWidth - (outline.halfWidth - outline.corner));
  const dy = Math.max(0, Math.abs(y) + HALF_HEIGHT_MM - (outline.halfDepth - outline.corner));
  return Math.max(0, Math.round(Math.hypot(dx, dy) - outline.corner));
}

/**
 * @template {Labelled} T
 * @param {T[]} places
 * @param {Labelled[]} cards
 * @param {Outline} outline
 * @returns {(T & {at: Point})[]} those that have a label
 */
export function withLabelSpots(places, cards, outline) {
  const heaps = new Map(cards.map(({ aim }) => [`${aim}`, { aim }]));
  const taken = [...MACHINE, ...[...places, ...heaps.values()].flatMap(discsOf)];
  return places.flatMap((place) => {
    const { aim, label, row = [] } = place;
    if (!label) return [];
    if (isMat(place)) {
      return { ...place, at: landingPoint([aim[0], aim[1] - MAT_LABEL_INWARDS_MM]) };
    }
    const halfWidth = widthOf(label, LABEL_PX) / 2;
    const cost = (/** @type {Point} */ spot) =>
      crowding(spot, halfWidth, taken) + overhang(spot, halfWidth, outline);
    const spots = [aim, ...row].flatMap((each) => spotsAround(landingPoint(each), halfWidth));
    const at = spots.reduce((best, spot) => (cost(spot) < cost(best) ? spot : best));
    taken.push(...threeDiscs(at, { x: halfWidth, y: 0 }, LABEL_GAP_MM));
    return { ...place, at };
  });
}
