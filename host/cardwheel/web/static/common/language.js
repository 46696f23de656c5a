// The page's language, its own words, and the machine's.

/** @typedef {"en" | "de"} Language */
/** @typedef {string | Record<string, string>} Text A profile's text, perhaps by language. */
/** @typedef {Record<string, string | number>} Blanks */

/** @type {Record<string, Record<string, string>>} */
const catalogues = await (await fetch("/words.json")).json();
/** @type {Language} */
let current = "en";

export const language = () => current;

/**
 * Takes the machine's language, or else the browser's. Returns whether that is a change.
 * @param {string | null | undefined} ofMachine
 */
export function followLanguage(ofMachine) {
  const wishes = [ofMachine ?? "", ...navigator.languages].map((tag) => tag.slice(0, 2));
  const before = current;
  current = wishes.find((wish) => wish === "en" || wish === "de") ?? "en";
  document.documentElement.lang = current;
  return current !== before;
}

/**
 * @param {string} text
 * @param {Blanks} blanks
 */
const filled = (text, blanks) =>
  text.replace(/\{(\w+)\}/g, (all, name) => `${blanks[name] ?? all}`);

/**
 * @param {string} text
 * @param {Blanks} blanks
 */
function isSingular(text, blanks) {
  const values = [...text.matchAll(/\{(\w+)\}/g)].map(([, name]) => blanks[name]);
  return values.find((value) => typeof value === "number") === 1;
}

/**
 * Each entry is [English, German]. "{n} card|{n} cards" has a singular and a plural.
 * @template {string} Key
 * @param {Record<Key, [string, string]>} entries
 * @returns {(key: Key, blanks?: Blanks) => string}
 */
export function translator(entries) {
  return (key, blanks = {}) => {
    const [one, many = one] = entries[key][current === "de" ? 1 : 0].split("|");
    return filled(isSingular(many, blanks) ? one : many, blanks);
  };
}

/**
 * An entry of the firmware's catalogue, such as "action.deal", or "" if there is none.
 * @param {string} key
 * @param {Blanks} blanks
 */
export function machineWord(key, blanks = {}) {
  const entries = catalogues[current];
  const text = entries[key] ?? "";
  return filled((isSingular(text, blanks) && entries[`${key}/one`]) || text, blanks);
}

/**
 * What the machine calls a seat or a pile.
 * @param {number | string} to
 * @param {Record<string, string>} names by chair
 */
export function placeName(to, names = {}) {
  if (typeof to === "number") return names[to] ?? machineWord("text.seat", { seat: to });
  const name = to.replace(/[ \d]+$/, "");
  const known = machineWord(`pile.${name}`) || name.replace(/(?<=^| )./gu, (c) => c.toUpperCase());
  return known + to.slice(name.length);
}

/** @param {Text | null | undefined} text */
export function inLanguage(text) {
  if (!text || typeof text === "string") return text ?? "";
  return text[current] ?? text.en ?? text[Object.keys(text).sort()[0]];
}

followLanguage(null);
