// Who sits at the table: chairs, names, who is in, and who has folded.

import { html, setAttributes } from "../../common/dom.js";
import { machineWord, translator } from "../../common/language.js";
import { PLAYER_COUNTS } from "../choices.js";
import { attempt, call, Refusal, state } from "../machine.js";
import { say } from "../regions.js";
import { dealerOf, gameInPlay, misfit, nameOf } from "./words.js";

const t = translator({
  title: ["Players", "Mitspieler"],
  chairs: ["Chairs", "Plätze"],
  nameOf: ["Name at seat {n}", "Name an Platz {n}"],
  isIn: ["{name} is in", "{name} ist dabei"],
  folds: ["{name} folds", "{name} steigt aus"],
  fold: ["Fold", "Raus"],
  folded: ["Folded", "Ist raus"],
  dealer: ["Dealer", "Geber"],
  noChairs: [
    "Say how many chairs there are, or deal a game.",
    "Gib an, wie viele Plätze es gibt, oder gib ein Spiel.",
  ],
  later: [
    "Chairs and who is in count from the next hand.",
    "Plätze und wer dabei ist gelten ab dem nächsten Spiel.",
  ],
});
const MOST_NAME_CHARS = 16;

/** @type {Map<number, {name: string, stage: "typing" | "due" | "sent", error?: Refusal}>} */
const unsavedNames = new Map();

/**
 * The machine takes names only at rest, so one that is typed during a deal waits for its end.
 * @param {() => void} onDone
 */
export function saveNames(onDone) {
  for (const [chair, edit] of unsavedNames) {
    if (edit.stage !== "due" || !state.evening || state.evening.is_busy) continue;
    edit.stage = "sent";
    call("name_chair", { chair, name: edit.name })
      .then(({ table }) => {
        if (state.evening) state.evening.table.names = table.names;
        if (unsavedNames.get(chair) === edit) unsavedNames.delete(chair);
        onDone();
      })
      .catch((error) => {
        if (!(error instanceof Refusal)) throw error;
        if (["busy", "no_machine", "disconnected"].includes(error.code)) {
          edit.stage = "due";
          return;
        }
        edit.error = error;
        onDone();
      });
  }
}

/**
 * @param {number} chair
 * @param {() => void} refresh
 */
function createRow(chair, refresh) {
  const error = html("p", { class: "error", id: `name-error-${chair}`, role: "alert" });
  const name = html("input", {
    "aria-label": t("nameOf", { n: chair }),
    "aria-describedby": error.id,
    placeholder: machineWord("text.seat", { seat: chair }),
    maxlength: MOST_NAME_CHARS,
    autocomplete: "off",
  });
  name.oninput = () => unsavedNames.set(chair, { name: name.value, stage: "typing" });
  name.onchange = () => {
    unsavedNames.set(chair, { name: name.value, stage: "due" });
    refresh();
  };
  name.onblur = () => {
    // A change that was typed and then undone fires no event.
    if (unsavedNames.get(chair)?.stage === "typing") name.dispatchEvent(new Event("change"));
  };
  const isIn = html("input", { type: "checkbox", role: "switch" });
  isIn.onclick = (event) => {
    event.preventDefault(); // the switch shows what the machine has
    attempt("set_in", { chair, is_in: isIn.checked });
  };
  const fold = html("button", { class: "fold" }, t("fold"));
  fold.onclick = () => attempt("set_folded", { chair, is_folded: fold.ariaPressed !== "true" });
  const number = html("span", { class: "number" }, chair);
  const inLabel = html("label", { class: "switch" }, isIn, machineWord("text.in"));
  const element = html("li", {}, number, name, inLabel, fold, error);

  function update() {
    if (!state.evening) return;
    const [{ table, is_busy }, hand] = [state.evening, gameInPlay()];
    const [edit, isOut] = [unsavedNames.get(chair), table.out.includes(chair)];
    element.hidden = chair > table.chairs;
    element.classList.toggle("out", isOut);
    number.classList.toggle("dealer", dealerOf(hand) === chair);
    number.title = dealerOf(hand) === chair ? t("dealer") : "";
    const text = edit?.name ?? table.names[chair] ?? "";
    if (name.value !== text) name.value = text;
    setAttributes(name, { "aria-invalid": edit?.error ? "true" : null });
    say(error, edit?.error?.message ?? "");
    isIn.checked = !isOut;
    isIn.disabled = is_busy || (!isOut && table.out.length === table.chairs - 1);
    isIn.ariaLabel = t("isIn", { name: nameOf(chair) });
    const absent = hand ? [...hand.out, ...hand.sitting_out, ...hand.folded] : [];
    const hasFolded = Boolean(hand?.folded.includes(chair));
    const mayFold = hand && chair <= hand.players && !absent.includes(chair);
    fold.hidden = !hand || !(hand.folds || hand.folded.length);
    fold.disabled =
      state.status.phase !== "dealt" ||
      !(hasFolded || (mayFold && absent.length < hand.players - 1));
    say(fold, t(hasFolded ? "folded" : "fold"));
    fold.ariaPressed = `${hasFolded}`;
    fold.ariaLabel = t("folds", { name: nameOf(chair) });
  }
  return { element, update };
}

export function createPlayers() {
  const chairs = html(
    "select",
    {},
    html("option", { value: 0, hidden: true, disabled: true }, "–"),
    PLAYER_COUNTS.map((count) => html("option", {}, count)),
  );
  chairs.onchange = async () => {
    wishedChairs = Number(chairs.value);
    if (!(await attempt("set_chairs", { chairs: wishedChairs }))) wishedChairs = 0;
    update();
  };
  let wishedChairs = 0; // until the status has them
  const rows = PLAYER_COUNTS.map((chair) => createRow(chair, update));
  const note = html("p", { class: "faint" });
  const element = html(
    "section",
    { class: "box stack players", "aria-label": t("title") },
    html(
      "div",
      { class: "row apart" },
      html("h2", {}, t("title")),
      html("label", { class: "row" }, t("chairs"), chairs),
    ),
    html("ol", {}, ...rows.map((row) => row.element)),
    note,
  );

  function update() {
    if (!state.evening) return;
    const [{ table, is_busy }, hand] = [state.evening, gameInPlay()];
    saveNames(update);
    if (wishedChairs === table.chairs) wishedChairs = 0;
    chairs.value = `${wishedChairs || table.chairs}`;
    chairs.disabled = is_busy;
    for (const row of rows) row.update();
    const differs = hand && `${[hand.players, hand.out]}` !== `${[table.chairs, table.out]}`;
    say(note, !table.chairs ? t("noChairs") : misfit() || (differs ? t("later") : ""));
  }
  return { element, update };
}
