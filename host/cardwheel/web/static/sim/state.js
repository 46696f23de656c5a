// What the simulator tells the page. web/scene.py builds it.

/** @typedef {{id: number, face: string, pack: number}} Card */
/** @typedef {{angle_deg: number, throw_mm: number}} Aimed */
/** @typedef {Card & Aimed & {up: boolean, is_laid_out: boolean}} LandedCard */
/** @typedef {{key: string, cards: Card[]}} Heap */
/**
 * @typedef {object} LandedHeap
 * @property {string} key
 * @property {string} owner The key of its seat or pile.
 * @property {string} name Its owner's.
 * @property {string} spot
 * @property {"seat" | "pile" | "tray"} kind
 * @property {LandedCard[]} cards
 */
/** @typedef {Aimed & {key: string, name: string}} Place */
/** @typedef {"is_named" | "is_out" | "is_dealer" | "is_folded" | "is_meant"} SeatMark */
/** @typedef {Place & {number: number} & Record<SeatMark, boolean>} Seat */
/** @typedef {"first" | "second" | "added" | "any" | "old"} Role */
/** @typedef {{number: number, role: Role, size: number, out: number}} Pack */
/**
 * @typedef {object} Deed
 * @property {Record<string, string | number> | null} fault
 * @property {string | null} action
 * @property {number} cards
 * @property {boolean} pressed
 */
/**
 * @typedef {object} Wheel
 * @property {number} angle_deg
 * @property {string} slots
 * @property {number} tray
 * @property {boolean} entering
 * @property {boolean} leaving
 * @property {boolean} jammed
 */
/**
 * @typedef {object} State
 * @property {string} port
 * @property {string} language
 * @property {boolean} power
 * @property {boolean} supply
 * @property {boolean} helpers
 * @property {number} speed
 * @property {string[]} faults
 * @property {string} screen
 * @property {{text: string, choice: string, is_busy: boolean}} screen_words
 * @property {number} beeps
 * @property {number} turret_deg
 * @property {Wheel} wheel
 * @property {Seat[]} seats
 * @property {Place[]} places
 * @property {LandedHeap[]} heaps
 * @property {Heap[]} beside The tray's cards, and the heaps that people keep by them.
 * @property {Pack[]} packs
 * @property {Record<number, number>} flying
 * @property {number | null} last_throw_cm
 * @property {{action: string | null, cards: number | null}} asked
 * @property {string} why_none The key of the words for a load that finds no card.
 * @property {boolean} is_question Whether the screen wants a seat or a number.
 * @property {{doing: string | null, did: Deed[]}} players
 */
/** @typedef {(action: string, value?: unknown) => void} Send */

/** It is whole from the first message on, and nothing is drawn before that. */
export const state = /** @type {State} */ ({});
