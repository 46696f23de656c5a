// Saving everything in a file, and putting it back after saying what that replaces.

import { html } from "../../common/dom.js";
import { inLanguage, machineWord, translator } from "../../common/language.js";
import { button, setUsable } from "../controls.js";
import { asBase64, chooseFile, download } from "../files.js";
import { listGames } from "../games/library.js";
import { attempt, call, Refusal, state } from "../machine.js";
import { ask, toast } from "../messages.js";
import { say } from "../regions.js";
import { choiceName, settingName } from "./settings.js";

/** @import { Game } from "../games/library.js" */
/** @typedef {{kind: string, key?: any, old?: any, new?: any, replaces: boolean}} Change */

const t = translator({
  title: ["Backup", "Sicherung"],
  what: [
    "One readable file with your own games, seats, names, house rules, settings and calibration.",
    "Eine lesbare Datei mit deinen eigenen Spielen, Plätzen, Namen, Hausregeln, Einstellungen und der Kalibrierung.",
  ],
  save: ["Save a backup", "Sicherung speichern"],
  open: ["Restore a backup …", "Sicherung einspielen …"],
  question: ["Restore {file}?", "{file} einspielen?"],
  restore: ["Restore", "Einspielen"],
  replaces: ["It replaces", "Sie ersetzt"],
  adds: ["It adds", "Sie ergänzt"],
  keeps: ["Not in the file, and kept", "Fehlt in der Datei und bleibt"],
  stays: ["Everything else stays as it is.", "Alles andere bleibt, wie es ist."],
  same: [
    "The machine already has everything in {file}.",
    "Die Maschine hat schon alles aus {file}.",
  ],
  restored: ["{file} is restored.", "{file} ist eingespielt."],
  unreadable: ["Nothing was changed.", "Nichts wurde geändert."],
  tooLarge: ["{file} is too large to be a backup.", "{file} ist zu groß für eine Sicherung."],
  foreign: [
    "Also take its calibration. That is another board's, so it fits only if you changed nothing but the board.",
    "Auch ihre Kalibrierung übernehmen. Sie stammt von einer anderen Platine und passt nur, wenn du allein die Platine getauscht hast.",
  ],
  game: ["The game {name}", "Das Spiel {name}"],
  option: ["House rule of {game}", "Hausregel von {game}"],
  hidden: ["{game} is hidden", "{game} ist ausgeblendet"],
  calibration: ["The calibration", "Die Kalibrierung"],
  machine: [
    "Firmware {firmware} · board {serial} · {slots} slots",
    "Firmware {firmware} · Platine {serial} · {slots} Fächer",
  ],
});
const MOST_BYTES = 3_000_000; // as base64, it must fit the server's limit

/**
 * @param {Change} change
 * @param {Game[]} games
 */
function inWords({ kind, key, old, new: next }, games) {
  const game = inLanguage(games.find(({ id }) => id === key)?.name) || key;
  /** @type {(title: string, word: (value: string) => string) => string} */
  const fromTo = (title, word) => `${title}: ${old ? `${word(old)} → ` : ""}${word(next)}`;
  if (kind === "game") return t("game", { name: inLanguage((old ?? next).name) });
  if (kind === "seats") return machineWord("title.seats_for", { players: key });
  if (kind === "name")
    return fromTo(machineWord("text.seat", { seat: key }), (name) => name || "–");
  if (kind === "setting") return fromTo(settingName(key), choiceName);
  if (kind === "option") {
    return fromTo(t("option", { game }), (id) => id || machineWord("text.usual_rules"));
  }
  return kind === "hidden" ? t("hidden", { game }) : t("calibration");
}

/**
 * @param {string} title
 * @param {string[]} lines
 */
const listed = (title, lines) =>
  lines.length > 0 &&
  html(
    "div",
    { class: "changes" },
    html("h3", {}, title),
    html("ul", {}, ...lines.map((line) => html("li", {}, line))),
  );

async function save() {
  const text = await attempt("make_backup");
  const today = new Date().toLocaleDateString("sv"); // which writes year, month and day
  if (text) download(`cardwheel-backup-${today}.toml`, text);
}

/** @param {File} file */
async function restore(file) {
  const named = { file: file.name };
  if (file.size > MOST_BYTES)
    throw new Refusal({ code: "bad_backup", message: t("tooLarge", named) });
  const backup = { file_name: file.name, content: await asBase64(file) };
  /** @type {{changes: Change[], kept: Change[], has_foreign_calibration: boolean}} */
  const {
    changes,
    kept,
    has_foreign_calibration: isForeign,
  } = await call("compare_backup", backup);
  const games = await listGames();
  const worded = (/** @type {Change[]} */ some) => some.map((change) => inWords(change, games));
  if (!changes.length && !isForeign) {
    const others = kept.length ? ` ${t("keeps")}: ${worded(kept).join(", ")}` : "";
    return toast(t("same", named) + others);
  }
  const sameMechanism = html("input", { type: "checkbox" });
  const body = [
    listed(t("replaces"), worded(changes.filter((change) => change.replaces))),
    listed(t("adds"), worded(changes.filter((change) => !change.replaces))),
    listed(t("keeps"), worded(kept)),
    isForeign && html("label", { class: "switch" }, sameMechanism, t("foreign")),
    html("p", { class: "faint" }, t("stays")),
  ];
  if (!(await ask(t("question", named), body, { yes: t("restore") }))) return;
  if (await attempt("restore_backup", { ...backup, same_mechanism: sameMechanism.checked })) {
    toast(t("restored", named));
  }
}

/** @param {() => void} onRestored */
export function createBackup(onRestored) {
  const [problem, about] = [
    html("p", { class: "error", role: "alert" }),
    html("p", { class: "faint" }),
  ];
  async function open() {
    const file = await chooseFile(".toml,text/plain");
    if (!file) return;
    say(problem, "");
    try {
      await restore(file);
      onRestored();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      say(problem, `${t("unreadable")} ${error.message}`);
    }
  }
  const buttons = [button(t("save"), save), button(t("open"), open)];
  const element = html(
    "section",
    { class: "box stack backup", "aria-label": t("title") },
    [html("h2", {}, t("title")), html("p", {}, t("what"))],
    [html("div", { class: "row" }, buttons), problem, about],
  );
  function update() {
    for (const each of buttons) setUsable(each, !state.evening?.is_busy);
    const { firmware = "", serial = "", slots = 0 } = state.hello ?? {};
    say(about, t("machine", { firmware, serial, slots }));
  }
  return { element, update };
}
