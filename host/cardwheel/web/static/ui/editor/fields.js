// The fields for a game's usual keys, in groups.

import { html } from "../../common/dom.js";
import { placeName } from "../../common/language.js";
import { countsInBrief, toggle } from "../choices.js";
import { toast } from "../messages.js";
import { addButton, field, holder, iconButton, keyOf, listOf, shown } from "./binding.js";
import { countChips } from "./cases.js";
import { review } from "./draft.js";
import { stepsEditor } from "./steps.js";
import { t } from "./texts.js";

/** @import { Binding } from "./binding.js" */

const allSteps = () => JSON.stringify(review?.sections.map(({ keys }) => [keys.deal, keys.stage]));

/** @param {Binding} form */
export function basics(form) {
  /** @param {number[]} counts */
  function allow(counts) {
    const run = countsInBrief(counts, "-");
    form.set(["players"], run.includes("-") ? run : counts);
  }
  const isWholeGame = !form.section.length;
  return [
    isWholeGame && form.text(["name"], t("name")),
    isWholeGame &&
      field(
        ["players"],
        t("players"),
        countChips("players", t("players"), listOf(form.get(["players"])), allow),
      ),
    html(
      "div",
      { class: "deck" },
      field(["deck"], t("deck"), form.number(["deck"], t("deck"))),
      form.text(["deck_note"], t("deck_note"), { placeholder: t("deckNoteExample") }),
    ),
  ];
}

/** @param {Binding} form */
export function rounds(form) {
  const typed = form.get(["rounds"]);
  const look = { value: Array.isArray(typed) ? typed.join(", ") : shown(typed) };
  const input = form.input(["rounds"], t("rounds"), look, (s) => s || form.nothing(["rounds"], []));
  return field(["rounds"], t("rounds"), input, html("p", { class: "faint" }, t("roundsHelp")));
}

/**
 * A pile to which nothing is dealt still keeps its place on the table free.
 * @param {Binding} form
 */
export function sparePiles(form) {
  const piles = listOf(form.get(["piles"]));
  const spare = piles.filter((pile) => !allSteps().includes(JSON.stringify(pile)));
  const remove = (/** @type {unknown} */ pile) => {
    const others = piles.filter((other) => other !== pile);
    return form.set(["piles"], others.length ? others : form.nothing(["piles"], []));
  };
  const buttons = spare.map((pile) =>
    html("button", { class: "add", onclick: () => remove(pile) }, `${placeName(shown(pile))} ✕`),
  );
  return holder(
    ["piles"],
    "row",
    spare.length > 0 && html("span", { class: "faint" }, t("sparePiles")),
    buttons,
  );
}

/** @param {Binding} form */
export function stages(form) {
  const count = listOf(form.get(["stage"])).length;
  const stage = (/** @type {unknown} */ _, /** @type {number} */ index) => {
    const path = ["stage", index];
    const remove = () =>
      count > 1 ? form.set(path, null) : form.set(["stage"], form.nothing(["stage"], []));
    return holder(
      path,
      "stack stage",
      html(
        "div",
        { class: "stage-name" },
        form.text([...path, "name"], t("stageName", { n: index + 1 })),
        iconButton(`${keyOf(path)}:remove`, "✕", t("removeStage"), remove),
      ),
      stepsEditor(form, [...path, "deal"]),
      form.flag([...path, "repeat"], t("repeat")),
    );
  };
  async function add() {
    const fresh = { name: t("stageExample"), deal: [{ to: "each", cards: 1 }] };
    const rests = () => allSteps().split('"cards":"rest"').length;
    const [restsBefore, dealBefore] = [rests(), listOf(form.get(["deal"])).length];
    await form.apply([["stage", ["stage", count], fresh]]);
    const notes = [
      (rests() < restsBefore || listOf(form.get(["deal"])).length < dealBefore) && t("stockGone"),
      form.get(["stage", count, "deal", 0, "optional"]) && t("madeOptional"),
    ].filter(Boolean);
    if (notes.length) toast(notes.join(" "), "changed");
  }
  return [
    html("p", { class: "faint" }, t("stagesHelp")),
    ...listOf(form.get(["stage"])).map(stage),
    html("div", {}, addButton("stage:add", t("addStage"), add)),
    (count > 0 || form.get(["folds"]) === true) &&
      holder(["folds"], "", form.flag(["folds"], t("folds"))),
  ];
}

/** @param {Binding} form */
export function turns(form) {
  /** @param {string} who */
  const passDeal = (who) =>
    form.apply([
      ["set", ["next_dealer"], who],
      ["set", ["dealer_question"], null],
    ]);
  const direction = form.choice(["direction"], t("direction"), [
    ["clockwise", t("clockwise")],
    ["counterclockwise", t("counterclockwise")],
  ]);
  /** @type {[string, string][]} */
  const dealers = [
    ["next", t("dealer.next")],
    ["same", t("dealer.same")],
    ["ask", t("dealer.ask")],
  ];
  const sitting = listOf(form.get(["sit_out"]));
  const sitOut = toggle("sit_out", t("dealerSitsOut"), sitting.includes("dealer"), (isOn) => {
    const all = [...(isOn ? ["dealer"] : []), ...sitting.filter((place) => place !== "dealer")];
    form.set(["sit_out"], all.length ? all : form.nothing(["sit_out"], []));
  });
  const asks = form.get(["next_dealer"]) === "ask" || form.get(["dealer_question"]) !== undefined;
  return [
    field(["direction"], t("direction"), direction),
    field(
      ["next_dealer"],
      t("next_dealer"),
      form.choice(["next_dealer"], t("next_dealer"), dealers, passDeal),
    ),
    asks &&
      form.text(["dealer_question"], t("dealer_question"), { placeholder: t("dealerExample") }),
    holder(["sit_out"], "", sitOut),
  ];
}

/** @param {Binding} form */
export function score(form) {
  /** @param {string} typed */
  function readTeams(typed) {
    const teams = typed.split(/[,;]/).map((team) => team.match(/\d{1,9}/g)?.map(Number));
    return typed.trim() ? (teams.some(Boolean) ? teams.filter(Boolean) : typed) : null;
  }
  const at = (/** @type {string} */ key) => ["score", key];
  const teams = listOf(form.get(at("teams"))).map((team) => [team].flat().join("+"));
  const wins = form.choice(at("wins"), t("wins"), [
    ["most", t("most")],
    ["fewest", t("fewest")],
  ]);
  const look = { value: teams.join(", "), placeholder: t("teamsExample") };
  return holder(
    ["score"],
    "stack",
    field(at("wins"), t("wins"), wins),
    field(at("target"), t("target"), form.number(at("target"), t("target"), "–")),
    field(at("teams"), t("teams"), form.input(at("teams"), t("teams"), look, readTeams)),
  );
}
