// Draws a table from above, from plain data. Its look is in table.css.

import { fill, setAttributes, svg } from "./dom.js";
import { aimAt, edgeBehind, outlineFor, radiusOf } from "./geometry.js";
import { widthOf, withLabelSpots } from "./labels.js";
import { drawBase, drawTurret } from "./machine.js";

/** @import { Aim, Outline, Point, Shape } from "./geometry.js" */

/**
 * @typedef {object} Thing What chairs, places and cards have in common.
 * @property {string | number} key Its element lasts as long as this does, and has it as data-key.
 * @property {Aim} aim
 * @property {string} [kind] Further classes, such as "out", "folded", "dealer" or "chosen".
 * @property {Record<string, string | number | false>} [attributes] Such as tabindex, role or aria-label.
 */
/** @typedef {Thing & {label: string}} Chair It stands at the edge, behind its aim. */
/**
 * @typedef {Thing & {label?: string, row?: Aim[], mark?: string}} Place A card's outline, or with
 * the kind "mat" a hand's. Its label stands beside it or its row, and its mark on it, under any cards.
 */
/**
 * @typedef {object} Look
 * @property {string} [face] Shown if it is `up`.
 * @property {boolean} [up]
 * @property {number} [flown] From 0 at the chute to 1, where it has landed.
 * @property {number} [sidewaysMm]
 * @property {number} [twistDeg]
 */
/** @typedef {Thing & Look} Card Later ones lie on top. */
/**
 * @typedef {object} Scene
 * @property {Shape} [shape]
 * @property {Aim[]} [roomFor] The table's size follows these. By default, its chairs and places.
 * @property {number} [turretDeg]
 * @property {Chair[]} [chairs]
 * @property {Place[]} [places]
 * @property {Card[]} [cards]
 */

const RIM_MM = 16;
const CHAIR_DEPTH_MM = 76;
const CHAIR_GAP_MM = 8;
const CHAIR_LABEL_PX = 44;

/** @param {string} description for those who cannot see it */
export function createTable(description) {
  const [top, chairs, places, cards, labels] = [0, 1, 2, 3, 4].map(() => svg("g"));
  const turret = drawTurret();
  const element = svg("svg", { class: "table", role: "group", "aria-label": description });
  fill(element, top, chairs, places, drawBase(), cards, turret, labels);
  let shownOutline = "";

  return {
    element,
    /** What is added to it turns with it. */
    turret,

    /** @param {Scene} scene */
    draw(scene) {
      const things = [...(scene.chairs ?? []), ...(scene.places ?? [])];
      const outline = outlineFor(scene.shape ?? "round", scene.roomFor ?? things.map((t) => t.aim));
      if (JSON.stringify(outline) !== shownOutline) drawTop(element, top, outline);
      shownOutline = JSON.stringify(outline);
      setAttributes(turret, { transform: `rotate(${scene.turretDeg ?? 180})` });
      const count = scene.chairs?.length ?? 0;
      sync(chairs, "chair", scene.chairs, (g, chair) => drawChair(g, chair, outline, count));
      sync(places, "place", scene.places, drawPlace);
      sync(cards, "card", scene.cards, drawCard);
      const named = withLabelSpots(scene.places ?? [], scene.cards ?? [], outline);
      const plain = named.map(({ key, aim, label, at }) => ({ key, aim, label, at }));
      sync(labels, "place-label", plain, drawPlaceLabel);
    },

    /** @param {{clientX: number, clientY: number}} pointer */
    aimUnder({ clientX, clientY }) {
      const fromScreen = element.getScreenCTM()?.inverse();
      return aimAt(new DOMPoint(clientX, clientY).matrixTransform(fromScreen));
    },
  };
}

/** @type {WeakMap<Element, Map<string | number, SVGGElement>>} */
const shownIn = new WeakMap();

/**
 * Keeps each key's element, so that focus and a drag in progress survive.
 * @template {Thing} T
 * @param {SVGGElement} layer
 * @param {string} name
 * @param {T[] | undefined} things
 * @param {(group: SVGGElement, thing: T) => void} draw
 */
function sync(layer, name, things, draw) {
  const before = shownIn.get(layer) ?? new Map();
  const now = new Map((things ?? []).map(({ key }) => [key, before.get(key) ?? svg("g")]));
  for (const [key, group] of before) if (!now.has(key)) group.remove();
  things?.forEach((thing, index) => {
    const group = now.get(thing.key);
    if (layer.children[index] !== group) layer.insertBefore(group, layer.children[index] ?? null);
    const classes = `${name} ${thing.kind ?? ""}`.trim();
    setAttributes(group, { class: classes, "data-key": thing.key, ...thing.attributes });
    draw(group, thing);
  });
  shownIn.set(layer, now);
}

/**
 * @param {SVGSVGElement} element
 * @param {SVGGElement} top
 * @param {Outline} outline
 */
function drawTop(element, top, { halfWidth, halfDepth, corner }) {
  const grown = (/** @type {number} */ mm) => ({
    x: -halfWidth - mm,
    y: -halfDepth - mm,
    width: 2 * (halfWidth + mm),
    height: 2 * (halfDepth + mm),
  });
  const layers = Object.entries({ rim: RIM_MM, felt: 0, stitch: -16 });
  fill(
    top,
    layers.map(([kind, mm]) => svg("rect", { class: kind, ...grown(mm), rx: corner + mm })),
  );
  const view = grown(RIM_MM + 2 * CHAIR_GAP_MM + CHAIR_DEPTH_MM);
  setAttributes(element, { viewBox: Object.values(view).join(" ") });
}

/**
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {SVGGElement} group
 * @param {Chair} chair
 * @param {Outline} outline
 * @param {number} count
 */
function drawChair(group, { aim, label }, outline, count) {
  if (!group.firstChild) fill(group, svg("rect"), svg("text"));
  const { x, y, facingDeg } = edgeBehind(outline, aim);
  const outwardsMm = RIM_MM + CHAIR_GAP_MM + CHAIR_DEPTH_MM / 2;
  const upright = facingDeg > 90 && facingDeg < 270 ? 180 : 0;
  const wishMm = Math.max(130, widthOf(label, CHAIR_LABEL_PX) + 56);
  const width = Math.min(wishMm, 520, (5.6 * outline.halfDepth) / count);
  setAttributes(group, {
    transform: `translate(${x} ${y}) rotate(${facingDeg}) translate(0 ${-outwardsMm}) rotate(${upright})`,
  });
  const [seat, text] = group.children;
  const height = CHAIR_DEPTH_MM;
  setAttributes(seat, { x: -width / 2, y: -height / 2, width, height, rx: height / 2 });
  setAttributes(text, { transform: `scale(${width / wishMm})` });
  setText(text, label);
}

/**
 * @param {SVGGElement} group
 * @param {Place} place
 */
function drawPlace(group, { aim, mark = "" }) {
  if (!group.firstChild) fill(group, svg("rect"), svg("text"));
  setText(group.children[1], mark);
  setAttributes(group.children[1], { transform: `rotate(${-aim[0]})` });
  const [width, height] = group.classList.contains("mat") ? [210, 112] : [94, 69];
  setAttributes(group.children[0], {
    x: -width / 2,
    y: -height / 2,
    width,
    height,
    rx: height / 7,
  });
  setAttributes(group, { transform: `rotate(${aim[0]}) translate(0 ${-radiusOf(aim)})` });
}

/**
 * @param {SVGGElement} group
 * @param {Place & {at: Point}} place
 */
function drawPlaceLabel(group, { label = "", at }) {
  if (!group.firstChild) fill(group, svg("text"));
  setAttributes(group, { transform: `translate(${at.x} ${at.y})` });
  setText(group.children[0], label);
}

/**
 * @param {SVGGElement} group
 * @param {Card} card
 */
function drawCard(group, { aim, face = "", up = false, flown = 1, sidewaysMm = 0, twistDeg = 0 }) {
  if (!group.firstChild) {
    fill(
      group,
      svg("rect", { x: -31.5, y: -44, width: 63, height: 88, rx: 6 }),
      svg("path", { d: "M0-27L18 0L0 27L-18 0ZM0-12L8 0L0 12L-8 0Z" }),
      svg("text"),
    );
  }
  const share = 1 - (1 - flown) ** 3;
  group.classList.toggle("up", up);
  setText(group.children[2], up ? face : "");
  setAttributes(group.children[2], { transform: `rotate(${-aim[0] - 90 - share * twistDeg})` });
  setAttributes(group, {
    transform: `rotate(${aim[0]}) translate(${share * sidewaysMm} ${-radiusOf(aim, share)}) rotate(${90 + share * twistDeg})`,
  });
}
