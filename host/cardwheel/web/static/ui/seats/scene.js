// A layout as a table, on which each seat and pile is a handle.

import { machineWord } from "../../common/language.js";
import { nameOf } from "../evening/words.js";
import { ANGLE_DEG } from "./moving.js";
import { titleOf, whereIs } from "./texts.js";

/** @import { Aim } from "../../common/geometry.js" */
/** @import { Scene } from "../../common/table.js" */
/** @import { Thing } from "./layout.js" */

/**
 * Many piles lie too close together for their names.
 * @param {Thing} pile
 * @param {Thing[]} things
 */
function pileLabel({ number, name }, things) {
  if (things.filter(({ kind }) => kind === "pile").length > 4) return `${number}`;
  return name ? nameOf(name) : machineWord("text.pile", { pile: number });
}

/**
 * @param {Thing[]} things
 * @param {Thing} current
 * @param {Aim[]} further The game's other places, which cannot be moved.
 * @returns {Scene}
 */
export function sceneOf(things, current, further) {
  const marked = (/** @type {Thing} */ thing) => (thing === current ? "chosen" : "");
  return {
    turretDeg: current.aim[0],
    chairs: things
      .filter(({ kind }) => kind === "seat")
      .map((seat) => ({ ...seat, label: titleOf(seat), kind: marked(seat) })),
    places: [
      ...things.map((thing) => ({
        key: thing.key,
        aim: thing.aim,
        kind: `movable ${thing.kind === "seat" ? "mat" : "pile"} ${thing.isAutomatic ? "automatic" : ""} ${marked(thing)}`,
        label: thing.kind === "seat" ? "" : pileLabel(thing, things),
        attributes: {
          tabindex: 0,
          role: "slider",
          "aria-label": titleOf(thing),
          "aria-valuemin": ANGLE_DEG.min,
          "aria-valuemax": ANGLE_DEG.max,
          "aria-valuenow": thing.aim[0],
          "aria-valuetext": whereIs(thing),
        },
      })),
      ...further.map((aim, index) => ({ key: `further-${index}`, aim, kind: "further" })),
    ],
  };
}
