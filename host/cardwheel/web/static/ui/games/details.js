// One game: its rules, its deal on a table, and what can be done with it.

import { fill, html, refill } from "../../common/dom.js";
import { inLanguage, machineWord } from "../../common/language.js";
import { countsInBrief, toggle } from "../choices.js";
import { copyGame, editGame } from "../editor/keeping.js";
import { attempt, state } from "../machine.js";
import { ask, toast } from "../messages.js";
import { createPlayer } from "../preview/player.js";
import { deal, textOf } from "./library.js";
import { t } from "./texts.js";

/** @import { Game } from "./library.js" */

/** @param {Game} game */
export const playersOf = ({ players }) =>
  t("players", { n: players.length > 1 ? countsInBrief(players) : players[0] });

/** @param {() => void} onRemoved */
export function createDetails(onRemoved) {
  /** @type {Game | null} The one whose deal the player has. */
  let game = null;
  /** @type {Game | null} */
  let wanted = null;
  let shownActions = "";

  const title = html("h2", { tabindex: -1 });
  const summary = html("p", { class: "faint" });
  const actions = html("div", { class: "row" });
  const rules = html("div", { class: "rules stack" });
  const player = createPlayer("games", ({ about, deck, deck_note: note }) => {
    game = wanted;
    if (!game) return;
    fill(title, inLanguage(game.name));
    fill(summary, [playersOf(game), t("cards", { n: deck }), note].filter(Boolean).join(" · "));
    const paragraphs = (about || t("noAbout")).split("\n").map((text) => html("p", {}, text));
    fill(rules, html("h3", {}, machineWord("action.how_to_play")), paragraphs);
    showActions();
  });

  /** @param {Game} which */
  async function remove(which) {
    const name = inLanguage(which.name);
    if (!(await ask(t("removeIt", { name }), t("removeWarning"), { yes: t("remove") }))) return;
    if (!(await attempt("remove_game", { game: which.id }))) return;
    toast(t("removed", { name }));
    onRemoved();
  }

  function showActions() {
    const [which, shown, { menu, hello }] = [game, player.shown(), state];
    const facts = JSON.stringify([which, shown?.players, shown?.option, menu?.hidden, hello]);
    if (!which || !shown || facts === shownActions) return;
    shownActions = facts;
    const button = (/** @type {"copy" | "edit" | "remove"} */ key, /** @type {Function} */ act) =>
      html("button", { "data-key": key, onclick: () => act(which) }, t(key));
    const dealing = { class: "primary", "data-key": "deal", onclick: () => deal(which, shown) };
    refill(
      actions,
      html("button", { ...dealing, disabled: !hello }, t("dealFor", { n: shown.players })),
      which.own && button("edit", editGame),
      button("copy", copyGame),
      which.own && button("remove", remove),
      menu &&
        toggle("listed", t("listed"), !menu.hidden.includes(which.id), (isListed) =>
          attempt("hide_game", { game: which.id, hidden: !isListed }),
        ),
      !hello && html("span", { class: "faint" }, t("needsMachine")),
    );
  }

  return {
    element: html(
      "div",
      { class: "details" },
      html("div", { class: "game-title stack" }, html("div", {}, title, summary), actions),
      player.element,
      rules,
    ),
    title,
    update() {
      player.followSeats();
      showActions();
    },
    /**
     * @param {Game} next
     * @param {number} players
     */
    async show(next, players) {
      const isSame = next.id === wanted?.id;
      wanted = next;
      const text = await textOf(next);
      if (text === undefined || wanted !== next) return;
      const option = state.menu?.options?.[next.id] ?? "";
      await player.show(text, isSame ? undefined : { players, option, hand: 1 });
    },
    /** @param {number} players */
    seat: (players) => player.choose({ players }),
  };
}
