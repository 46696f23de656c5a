// The table as the machine would deal at it, and the shape that people see it in.

import { call, Refusal, state } from "./machine.js";
import { recall, remember } from "./remembering.js";

/** @import { Aim, Shape } from "../common/geometry.js" */
/** @import { Text } from "../common/language.js" */

/**
 * @typedef {object} Plan
 * @property {number} chairs
 * @property {Text | null} game The one in play, if `places` are known.
 * @property {Aim[]} seats
 * @property {{name: string | null, aim: Aim, is_set: boolean}[]} piles
 * @property {{to: number | string, spot: string, is_row: boolean, aims: Aim[]}[]} places
 * @property {{code: "overlap" | "in_line" | "at_machine" | "order" | "no_room", about: string[]}[]} doubts
 */

/** @type {Shape} The machine knows only directions and distances, so the browser keeps this. */
let shape = recall("table-shape") === "oblong" ? "oblong" : "round";

export const tableShape = () => shape;

/** @param {Shape} chosen */
export function setTableShape(chosen) {
  shape = chosen;
  remember("table-shape", shape);
}

/**
 * Returns a function that gives the latest plan, and fetches another if the machine has changed.
 * @param {() => void} onArrival
 */
export function followPlan(onArrival) {
  /** @type {Plan | null} */
  let plan = null;
  let [asked, answered] = ["", ""];
  return (/** @type {number} */ chairs, piles = 0) => {
    const hand = state.evening?.hand;
    const game = hand && [hand.game, hand.players, hand.out, hand.option, hand.number === 1];
    const names = hand?.piles.map(({ to }) => to);
    const basis = JSON.stringify([chairs, piles, state.seats?.[chairs], game, names]);
    // Reading a game would hold up the cards.
    if (basis !== asked && !(state.evening?.is_busy && plan?.chairs === chairs)) {
      asked = basis;
      call("table_plan", { chairs, piles }).then(
        (result) => {
          if (asked !== basis) return;
          [plan, answered] = [result, basis];
          onArrival();
        },
        (error) => {
          if (!(error instanceof Refusal)) throw error;
          asked = "";
        },
      );
    }
    return plan?.chairs === chairs ? { ...plan, isCurrent: answered === basis } : null;
  };
}
