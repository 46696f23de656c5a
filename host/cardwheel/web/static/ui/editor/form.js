// The form for a game's usual keys, with each remark of the check at its field.

import { fill, html, refill, setAttributes } from "../../common/dom.js";
import { bind, foldaway, keyOf, listOf } from "./binding.js";
import { caseAdder, caseChooser, caseHeading } from "./cases.js";
import { review } from "./draft.js";
import { basics, rounds, score, sparePiles, stages, turns } from "./fields.js";
import { stepsEditor } from "./steps.js";
import { t } from "./texts.js";

/** @import { Child } from "../../common/dom.js" */
/** @import { Path, Place, Section } from "./draft.js" */

/**
 * @param {(section: Section) => void} onCase
 * @param {(path: Path) => void} showInText
 */
export function createForm(onCase, showInText) {
  const element = html("fieldset", { class: "form stack" });
  /** @type {string[]} */
  let openPath = [];
  const openSection = () =>
    review?.sections.find(({ path }) => keyOf(path) === keyOf(openPath)) ?? review?.sections[0];

  /** @param {string[]} path */
  function open(path) {
    openPath = path;
    const section = openSection();
    if (section) onCase(section);
    build();
    showRemarks();
  }

  function build() {
    const section = openSection();
    element.disabled = !section;
    if (!section) return;
    const form = bind(section.path, showInText);
    const isAllEvening = section.path.at(-1) !== "first_hand";
    const stageCount = listOf(form.get(["stage"])).length;
    const before = document.activeElement;
    refill(
      element,
      caseChooser(section, open),
      section.path.length > 0 && caseHeading(form, section, open),
      basics(form),
      html("div", { class: "row deal-heading" }, html("h3", {}, t("deal")), caseAdder(open)),
      stepsEditor(form, ["deal"]),
      sparePiles(form),
      isAllEvening && form.get(["rounds"]) !== undefined && rounds(form),
      form.text(["then"], t("then"), { placeholder: t("thenExample") }),
      foldaway(
        "stages",
        [t("stage"), stageCount > 0 && html("span", { class: "badge" }, stageCount)],
        stages(form),
      ),
      foldaway("turns", t("turns"), turns(form)),
      isAllEvening && foldaway("score", t("score"), score(form)),
      isAllEvening &&
        foldaway("about", t("about"), form.text(["about"], t("aboutLabel"), { rows: 7 })),
    );
    carryOnTyping(before);
  }

  /** @param {Element | null} before the control that had the keyboard */
  function carryOnTyping(before) {
    const now = document.activeElement;
    if (!before || before.isConnected || !document.hasFocus()) return;
    if (now === document.body) element.querySelector("summary")?.focus({ preventScroll: true });
    const isField = (/** @type {unknown} */ e) =>
      e instanceof HTMLInputElement || e instanceof HTMLTextAreaElement;
    if (!isField(before) || !isField(now) || now.type === "checkbox" || now.type === "radio")
      return;
    now.value = "";
    now.value = before.value; // a number's caret cannot be set, but this puts it at the end
    if (before.selectionStart !== null)
      now.setSelectionRange(before.selectionStart, before.selectionEnd);
  }

  /**
   * @param {Place} place
   * @param {string} attribute
   */
  function nearest({ path, section }, attribute) {
    if (review?.sections[section] !== openSection()) return null;
    for (let length = path.length; length >= 0; length--) {
      const found = element.querySelector(
        `[${attribute}="${CSS.escape(keyOf(path.slice(0, length)))}"]`,
      );
      if (found instanceof HTMLElement) return found;
    }
    return null;
  }

  /**
   * @param {Place} place
   * @param {boolean} isError
   * @param {...Child} words
   */
  function showAt(place, isError, ...words) {
    const slot = nearest(place, "data-holds")?.querySelector(":scope > .remark");
    if (slot) fill(slot, ...words).classList.toggle("error", isError);
    return slot;
  }

  function showRemarks() {
    for (const slot of element.querySelectorAll(".remark")) fill(slot);
    for (const control of element.querySelectorAll("[aria-invalid]")) {
      setAttributes(control, { "aria-invalid": null, "aria-description": null });
    }
    for (const remark of review?.error ? [review.error] : (review?.doubts ?? [])) {
      const [{ rest }, isError] = [remark, remark === review?.error];
      const lead =
        rest && html("button", { class: "quiet", onclick: () => reveal(rest) }, t("showRest"));
      if (rest) showAt(rest, isError, t("takesAll"));
      const slot = showAt(remark, isError, remark.text, lead);
      if (!slot || !isError) continue;
      const control = nearest(remark, "data-key");
      if (control)
        setAttributes(control, { "aria-invalid": "true", "aria-description": remark.text });
      unfold(slot);
    }
  }

  /** @param {Element | null | undefined} inner */
  function unfold(inner) {
    const details = inner?.closest("details");
    if (!details) return;
    details.open = true;
    unfold(details.parentElement);
  }

  /**
   * Returns whether the form has a field for it.
   * @param {Place} place
   */
  function reveal(place) {
    const section = review?.sections[place.section];
    if (!section) return false;
    open(section.path);
    const field = nearest(place, "data-holds");
    unfold(field);
    field?.scrollIntoView({ block: "center" });
    const control = nearest(place, "data-key") ?? field?.querySelector("input, select");
    if (control instanceof HTMLElement) control.focus();
    return Boolean(field);
  }

  return {
    element,
    open,
    /** @param {boolean} isStale */
    update(isStale) {
      if (isStale) build();
      showRemarks();
    },
    reveal,
  };
}
