// Where a draft comes from and goes to: blank, a game, a file, and the machine.

import { inLanguage } from "../../common/language.js";
import { dropdown } from "../choices.js";
import { labelled } from "../controls.js";
import { asBase64, chooseFile, download } from "../files.js";
import { listGames, textOf } from "../games/library.js";
import { attempt, call, Refusal } from "../machine.js";
import { ask, toast } from "../messages.js";
import { recall, remember } from "../remembering.js";
import { goTo } from "../tabs.js";
import { begin, draft, gameId, hasUnsavedWork, markKept, review, settle } from "./draft.js";
import { t } from "./texts.js";

/** @import { Game } from "../games/library.js" */

const LARGEST_FILE_BYTES = 64 * 1024;
const LONGEST_NAME_CHARS = 40;

export const blankText = () => `# ${t("blankComment")}
name = "${t("blankName")}"
players = "2-6"
deck = 52
deal = [
  { to = "each", cards = 5 },
  { to = "stock", cards = "rest" },
]
`;

/** @type {() => void} */
let onStart = () => {};

/** @param {() => void} listener told when another game has taken the draft's place */
export function whenStarted(listener) {
  onStart = listener;
}

/** @param {Parameters<typeof begin>} beginning */
async function start(...beginning) {
  if (hasUnsavedWork()) {
    const answers = { discard: t("discard"), save: t("saveFirst") };
    const answer = await ask(t("unsavedTitle"), t("unsavedBody"), answers);
    if (!answer) return;
    if (answer === "save") await saveFile();
  }
  await begin(...beginning);
  goTo("editor");
  onStart();
}

export const startBlank = () => start(blankText());

/** @param {Game} game */
export async function editGame(game) {
  const text = await textOf(game);
  if (text !== undefined) await start(text, game.id);
}

/** @param {Game} game */
export async function copyGame(game) {
  const text = await textOf(game);
  const room = LONGEST_NAME_CHARS - t("copyName", { name: "" }).length;
  const name = t("copyName", { name: [...inLanguage(game.name)].slice(0, room).join("") });
  if (text === undefined) return;
  await start(text, undefined, [
    ["set", ["name"], name],
    ["set", ["aliases"], null],
  ]);
}

export async function startNew() {
  const games = await listGames();
  /** @type {[string, string][]} */
  const choices = games.map(({ id, name }) => [id, t("copyOf", { name: inLanguage(name) })]);
  const select = dropdown("from", t("startFrom"), [["", t("blank")], ...choices], "", () => {});
  const field = labelled(t("startFrom"), select);
  if (!(await ask(t("newGame"), field, { start: t("start") }))) return;
  const game = games.find(({ id }) => id === select.value);
  await (game ? copyGame(game) : startBlank());
}

export async function openFile() {
  const file = await chooseFile(".toml,.txt");
  if (!file) return;
  if (file.size > LARGEST_FILE_BYTES) return toast(t("tooLarge", { name: file.name }), "failed");
  const read = await attempt("read_profile_file", {
    content: await asBase64(file),
    name: file.name,
  });
  if (!read) return;
  await start(read.text, read.id);
  if (read.is_guessed) toast(t("guessed"), "failed");
}

export async function saveFile() {
  await settle();
  download(`${gameId()}.toml`, draft.text);
  markKept(draft.text);
}

/** Whether this browser has put this very text on a machine. */
export const wasSent = () => recall(`sent.${gameId()}`) === draft.text;

/** Returns whether the machine has it now. */
export async function putOnMachine() {
  await settle();
  const sending = { text: draft.text, game: gameId() };
  const name = inLanguage(review?.sections[0]?.keys.name);
  try {
    await call("put_game", sending);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.code !== "name_taken") {
      toast(error.message, "failed");
      return false;
    }
    const title = t("replaceIt", { name: inLanguage(error.details.name) });
    const body = t(error.details.own ? "replaceOwn" : "replaceBuiltIn");
    if (!(await ask(title, body, { replace: t("replace") }))) return false;
    if (!(await attempt("put_game", { ...sending, replace: true }))) return false;
  }
  remember(`sent.${sending.game}`, sending.text); // the machine keeps no comments
  markKept(sending.text);
  toast(t("isOnMachine", { name }));
  return true;
}
