// A table that plays a profile's deal, for any number of players, house rule, hand and stage.

import { fill, html, refill, setAttributes } from "../../common/dom.js";
import { language, machineWord, placeName, translator } from "../../common/language.js";
import { createTable } from "../../common/table.js";
import { dropdown, radioChips } from "../choices.js";
import { call, state, unlessRefused } from "../machine.js";
import { tableShape } from "../plan.js";
import { cardsIn, sceneAt, unnamedPiles } from "./scene.js";

/** @import { Preview } from "./scene.js" */
/** @typedef {{players: number, option: string, hand: number}} Case */

const t = translator({
  table: ["The deal, on a table from above", "Das Geben, auf einem Tisch von oben"],
  players: ["Players", "Personen"],
  option: ["House rule", "Hausregel"],
  hand: ["Hand", "Spiel"],
  round: ["Round", "Runde"],
  stage: ["Stage", "Phase"],
  opening: ["Opening deal", "Austeilen"],
  play: ["Play the deal", "Geben abspielen"],
  pause: ["Pause", "Anhalten"],
  position: ["How far it has got", "Wie weit gegeben ist"],
  dealer: ["{seat} deals.", "{seat} gibt."],
  inside: [
    "{n} card stays in the machine.|{n} cards stay in the machine.",
    "{n} Karte bleibt in der Maschine.|{n} Karten bleiben in der Maschine.",
  ],
  piles: ["Piles: {names}.", "Stapel: {names}."],
  ownSeats: ["The seats are as you set them.", "Die Plätze liegen wie von dir eingestellt."],
  repeats: ["This stage repeats.", "Diese Phase wiederholt sich."],
});
const CARD_MS = 110;
const LONGEST_PLAY_MS = 3500;
const SHORTEST_PLAY_MS = 600;

const seating = () => JSON.stringify([state.seats, tableShape()]);

/**
 * @param {string} key unique on the page
 * @param {(preview: Preview) => void} [onShown]
 */
export function createPlayer(key, onShown) {
  /** @type {Case} */
  const wish = { players: 4, option: "", hand: 1 };
  /** @type {Preview | null} */
  let preview = null;
  let text = "";
  let partIndex = 0;
  let requests = 0;
  let frame = 0;
  let shownSeating = "";

  const table = createTable(t("table"));
  const cases = html("div", { class: "row" });
  const stages = html("div");
  const handChoice = html("div");
  const facts = html("div", { class: "facts" });
  const playButton = html("button", { class: "play", onclick: () => (frame ? pause() : play()) });
  const slider = html("input", {
    type: "range",
    max: 100,
    value: 100,
    "aria-label": t("position"),
  });
  slider.oninput = () => {
    pause();
    draw(slider.valueAsNumber / 100);
  };
  const transport = html("div", { class: "transport" }, playButton, slider, handChoice);
  const element = html("div", { class: "player stack", hidden: true });
  fill(element, cases, table.element, transport, stages, facts);

  /** @param {number} share */
  function draw(share) {
    slider.value = `${100 * share}`;
    if (preview) table.draw({ ...sceneAt(preview, partIndex, share), shape: tableShape() });
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    fill(setAttributes(playButton, { "aria-label": t("play") }), "▶\ufe0e");
  }

  function play(from = (slider.valueAsNumber % 100) / 100) {
    pause();
    fill(setAttributes(playButton, { "aria-label": t("pause") }), "❚❚");
    const cards = cardsIn(preview?.parts.slice(partIndex, partIndex + 1) ?? []).length;
    const lengthMs = Math.min(SHORTEST_PLAY_MS + cards * CARD_MS, LONGEST_PLAY_MS);
    const startMs = performance.now() - from * lengthMs;
    const step = () => {
      const share = Math.min(1, (performance.now() - startMs) / lengthMs);
      draw(share);
      if (share < 1) frame = requestAnimationFrame(step);
      else pause();
    };
    step();
  }

  function playAfresh() {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) return play(0);
    pause();
    draw(1);
  }

  /** @param {Preview} shown */
  function showCases(shown) {
    const options = Object.entries(shown.options);
    const counts = shown.player_counts.map((n) => /** @type {[number, string]} */ ([n, `${n}`]));
    const hands = Array.from({ length: shown.rounds || 12 }, (_, index) => `${index + 1}`);
    const unit = t(shown.rounds ? "round" : "hand");
    refill(
      cases,
      html("span", { class: "faint" }, t("players")),
      radioChips(`${key}-players`, t("players"), counts, shown.players, (n) =>
        load({ players: n }),
      ),
      options.length > 0 &&
        dropdown(
          "option",
          t("option"),
          [["", machineWord("text.usual_rules")], ...options],
          shown.option ?? "",
          (option) => load({ option }),
        ),
    );
    refill(
      handChoice,
      dropdown(
        "hand",
        unit,
        hands.map((n) => [n, `${unit} ${n}`]),
        `${shown.hand}`,
        (n) => load({ hand: Number(n) }),
      ),
    );
  }

  /** @param {Preview} shown */
  function showPart(shown) {
    /** @type {[number, string][]} */
    const names = shown.parts.map(({ stage }, index) => [index, stage ?? t("opening")]);
    stages.hidden = names.length < 2;
    const chips = radioChips(`${key}-stage`, t("stage"), names, partIndex, (index) => {
      partIndex = index;
      showPart(shown);
      playAfresh();
    });
    refill(stages, chips);
    const { inside, repeat, notes, loads } = shown.parts[partIndex];
    const piles = unnamedPiles(shown).map((pile) => placeName(pile));
    const sentences = [
      t("dealer", { seat: placeName(shown.dealer) }),
      shown.has_own_seats ? t("ownSeats") : "",
      ...loads.map(({ cards }) => `${machineWord("prompt.load_added", { cards })}.`),
      inside ? t("inside", { n: inside }) : "",
      repeat ? t("repeats") : "",
      piles.length ? t("piles", { names: piles.join(", ") }) : "",
    ];
    const hints = [...loads.map(({ note }) => note), ...notes].filter(Boolean);
    fill(
      facts,
      html("p", { class: "faint" }, sentences.join(" ")),
      hints.map((hint) => html("p", { class: "hint" }, hint)),
    );
  }

  /** @param {Partial<Case>} changes */
  async function load(changes) {
    Object.assign(wish, changes);
    const request = ++requests;
    if (!text) return;
    shownSeating = seating();
    const asked = { text, ...wish, language: language(), layouts: state.seats };
    /** @type {Preview | null} */
    const next = await call("preview_deal", asked).catch(unlessRefused);
    if (request !== requests) return;
    element.classList.toggle("stale", !next);
    if (!next) return;
    const dealt = (/** @type {Preview | null} */ p) =>
      JSON.stringify(p?.parts.map((x) => x.sequence));
    const isSameDeal = dealt(next) === dealt(preview);
    preview = next;
    partIndex = Math.min(partIndex, next.parts.length - 1);
    element.hidden = false;
    showCases(next);
    showPart(next);
    if (!isSameDeal) playAfresh();
    else if (!frame) draw(slider.valueAsNumber / 100);
    onShown?.(next);
  }

  return {
    element,
    shown: () => preview,
    choose: load,
    followSeats() {
      if (shownSeating !== seating() && !element.classList.contains("stale")) load({});
    },
    /**
     * @param {string} profileText
     * @param {Partial<Case>} [start] With it, this is another game, so its opening deal is shown.
     */
    show(profileText, start) {
      text = profileText;
      if (start) partIndex = 0;
      return load(start ?? {});
    },
    /** The last deal stays, dimmed, while the text has a mistake. */
    dim() {
      requests++;
      text = ""; // or another choice would play the old deal as if it were sound
      element.classList.add("stale");
    },
  };
}
