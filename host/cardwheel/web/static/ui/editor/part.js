// The Editor tab: the form, the table and the file's text, which all show one draft.

import { fill, html, refill } from "../../common/dom.js";
import { deal } from "../games/library.js";
import { attempt, state } from "../machine.js";
import { createPlayer } from "../preview/player.js";
import {
  begin,
  canUndo,
  draft,
  gameId,
  hasUnsavedWork,
  listen,
  review,
  settle,
  typeText,
  undo,
} from "./draft.js";
import { createForm } from "./form.js";
import {
  blankText,
  openFile,
  putOnMachine,
  saveFile,
  startNew,
  wasSent,
  whenStarted,
} from "./keeping.js";
import { createSource } from "./source.js";
import { t } from "./texts.js";

/** @import { Remark } from "./draft.js" */

/** @type {import("../main.js").Part} */
export const editor = {
  mount(root) {
    let previewed = "";
    const source = createSource((text) => {
      typeText(text);
      showButtons();
    });
    const player = createPlayer("editor", showButtons);
    const form = createForm(
      ({ path, counts }) =>
        player.choose({
          ...(typeof counts?.[0] === "number" && { players: counts[0] }),
          ...(path.includes("first_hand") && { hand: 1 }),
          option: path[0] === "option" ? path[1] : "",
        }),
      async (path) =>
        source.goToLine((await attempt("line_of_key", { text: draft.text, path })) ?? 1),
    );
    const verdict = html("div", { class: "soundness", role: "status" });
    const fileName = html("span", { class: "faint" });
    const undoButton = html("button", { onclick: undo }, t("undo"));
    const putButton = html("button", { class: "primary", onclick: put }, t("put"));
    const dealButton = html("button", { onclick: putAndDeal });

    async function put() {
      await settle();
      if (!review?.error) return putOnMachine();
      reveal(review.error);
      return false;
    }

    async function putAndDeal() {
      const shown = player.shown();
      if (!shown || !(await put())) return;
      await deal({ id: gameId(), name: review?.sections[0].keys.name, own: true }, shown);
    }

    /** @param {Remark} remark */
    function reveal(remark) {
      if (!form.reveal(remark)) source.goToLine(remark.line ?? 1);
    }

    function showButtons() {
      undoButton.disabled = !canUndo();
      putButton.disabled = !state.hello;
      putButton.title = state.hello ? "" : t("needsMachine");
      dealButton.hidden = !state.hello || !wasSent() || !player.shown();
      fill(dealButton, t("dealFor", { n: player.shown()?.players ?? 0 }));
      fill(fileName, `${gameId()}.toml`, hasUnsavedWork() && ` · ${t("unsaved")}`);
    }

    function showVerdict() {
      const remark = review?.error ?? review?.doubts[0];
      verdict.className = `soundness ${review?.error ? "wrong" : remark ? "doubted" : "sound"}`;
      if (!remark) return refill(verdict, html("span", {}, t("sound")));
      const where = remark.line ? t("line", { n: remark.line }) : t("show");
      const isLocked = !review?.sections.length;
      refill(
        verdict,
        html("span", {}, remark.text, isLocked && ` ${t("formWaits")}`),
        html(
          "button",
          { class: "quiet", "data-key": "show", onclick: () => reveal(remark) },
          isLocked ? where : t("show"),
        ),
      );
    }

    listen((isFormStale) => {
      if (!review) return;
      source.show(draft.text);
      source.mark(
        review.error?.line,
        [review.error?.rest, ...review.doubts].map((place) => place?.line ?? null),
      );
      form.update(isFormStale);
      showVerdict();
      showButtons();
      if (review.error) player.dim();
      else if (previewed !== draft.text) player.show(draft.text);
      previewed = review.error ? "" : draft.text;
    });
    whenStarted(async () => {
      await settle();
      form.open([]);
      player.show(draft.text, { option: "", hand: 1 });
      form.element.querySelector(/** @type {"input"} */ ("[data-holds=name] input"))?.select();
    });

    const button = (
      /** @type {"new" | "open" | "save"} */ key,
      /** @type {() => unknown} */ onclick,
    ) => html("button", { onclick }, t(key));
    fill(
      root,
      html(
        "div",
        { class: "toolbar" },
        html(
          "div",
          { class: "row" },
          button("new", startNew),
          button("open", openFile),
          button("save", saveFile),
          undoButton,
        ),
        verdict,
        html("div", { class: "row sending" }, dealButton, putButton),
      ),
      html("div", { class: "box form-pane" }, form.element),
      html("div", { class: "box table-pane" }, player.element),
      html(
        "div",
        { class: "box text-pane" },
        html("div", { class: "row" }, html("h3", {}, t("text")), fileName),
        source.element,
      ),
    );
    if (!draft.text && !draft.keptText) begin(blankText());
    source.show(draft.text);

    return {
      update() {
        showButtons();
        player.followSeats();
        settle();
      },
    };
  },
};
