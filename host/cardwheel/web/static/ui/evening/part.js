// The Evening tab.

import { fill, html } from "../../common/dom.js";
import { inLanguage, machineWord, translator } from "../../common/language.js";
import { state } from "../machine.js";
import { redraw, say } from "../regions.js";
import { createActivity } from "./activity.js";
import { createPicture } from "./picture.js";
import { createPlayers, saveNames } from "./players.js";
import { createScores } from "./scores.js";
import { facts, gameInPlay } from "./words.js";

const t = translator({
  title: ["Evening", "Abend"],
  inside: ["{n} card in the wheel|{n} cards in the wheel", "{n} Karte im Rad|{n} Karten im Rad"],
  tray: ["Cards lie in the tray", "Karten liegen bereit"],
  catchesUp: [
    "The new cards show here when the machine stops.",
    "Die neuen Karten erscheinen hier, wenn die Maschine steht.",
  ],
  tooOld: [
    "This machine's firmware is too old for names and scores. Run “cardwheel flash” to update it.",
    "Die Firmware dieser Maschine kennt noch keine Namen und Punkte. Erneuere sie mit „cardwheel flash“.",
  ],
});
const NEEDS_A_HAND = ["short", "over", "uncounted"];

/** @type {Set<string>} Only the panel can dismiss a notice for good. */
let readNotices = new Set();

function secondPack() {
  const pack = state.status.second_pack;
  if (!pack) return [];
  const first = state.evening?.offers[0];
  // It would take the discards for the second pack.
  const mustWait = pack.state === "waiting" && first === "reshuffle";
  const isNext = pack.state === "ready" && first === "hand";
  const title = machineWord("title.second_pack");
  return [
    html("h3", {}, title),
    html(
      "p",
      { class: NEEDS_A_HAND.includes(pack.state) ? "error" : "" },
      mustWait ? machineWord("text.reshuffle_first") : state.words?.second_pack,
      isNext && ` ${machineWord("text.clear_table")}`,
    ),
    pack.state !== "no_fit" &&
      html(
        "div",
        { class: "progress" },
        html("progress", { value: pack.cards, max: pack.of, "aria-label": title }),
        html(
          "span",
          { class: "faint" },
          machineWord("busy.count", { done: pack.cards, total: pack.of }),
        ),
      ),
  ];
}

/** @param {HTMLElement} root */
function mount(root) {
  const [title, badges] = [html("h2"), html("div", { class: "row badges" })];
  const notices = html("div", { class: "stack notices", role: "alert" });
  const pack = html("div", { class: "second-pack" });
  const cards = html("p", { class: "faint" });
  const tooOld = html("p", { class: "box" }, t("tooOld"));
  const [activity, picture] = [createActivity(), createPicture()];
  const [players, scores] = [createPlayers(), createScores()];
  fill(
    root,
    html(
      "div",
      { class: "column" },
      html(
        "div",
        { class: "box stack now" },
        html("div", {}, title, badges),
        notices,
        activity.element,
        pack,
      ),
      html("figure", { class: "picture" }, cards, picture.element),
    ),
    html("div", { class: "column" }, players.element, scores.element, tooOld),
  );

  /** @param {[string, string]} notice */
  function noticeBox([happened, remedy]) {
    const onclick = () => {
      readNotices.add(happened);
      update();
    };
    return html(
      "div",
      { class: "row apart note" },
      html("p", {}, html("strong", {}, happened), ". ", remedy),
      html("button", { onclick }, machineWord("action.ok")),
    );
  }

  function update() {
    const { status, words, evening } = state;
    if (!evening || !words) return;
    say(title, inLanguage(evening.hand?.name) || t("title"));
    const hand = gameInPlay();
    const labels = hand ? facts(hand) : [];
    redraw(badges, labels, () => labels.map((label) => html("span", { class: "badge" }, label)));
    const open = words.notices.map(([happened]) => happened);
    readNotices = new Set(open.filter((happened) => readNotices.has(happened)));
    const unread = words.notices.filter(([happened]) => !readNotices.has(happened));
    redraw(notices, unread, () => unread.map(noticeBox));
    redraw(pack, [status.second_pack, evening.offers[0]], secondPack);
    const where = [
      t("inside", { n: status.inside + (status.second_pack?.cards ?? 0) }),
      status.tray && t("tray"),
    ];
    const isDealing = status.phase === "dealing";
    picture.element.classList.toggle("behind", isDealing);
    const atRest = evening.is_busy ? "" : where.filter(Boolean).join(" · ");
    say(cards, isDealing ? t("catchesUp") : atRest);
    players.element.hidden = scores.element.hidden = !status.table;
    tooOld.hidden = Boolean(status.table);
    for (const view of [activity, picture, players, scores]) view.update();
  }
  return { update, whileHidden: () => saveNames(update) };
}

export const evening = { needsMachine: true, showsNeeds: true, mount };
