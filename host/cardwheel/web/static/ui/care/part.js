// The Care tab.

import { fill, html } from "../../common/dom.js";
import { language } from "../../common/language.js";
import { call, state, unlessRefused } from "../machine.js";
import { createBackup } from "./backup.js";
import { createCalibration } from "./calibration.js";
import { createSettings } from "./settings.js";
import { createTimes } from "./times.js";

/** @param {HTMLElement} root */
function mount(root) {
  const [settings, calibration, times] = [createSettings(), createCalibration(), createTimes()];
  const backup = createBackup(measure);
  fill(
    root,
    settings.element,
    html("div", { class: "column" }, calibration.element, times.element, backup.element),
  );
  let measured = { findings: [], card_ms: {}, log: [] };
  /** @type {unknown} Each job ends with a new status. */
  let measuredAt = null;

  async function measure() {
    measuredAt = state.status;
    measured =
      (await call("measurements", { language: language() }).catch(unlessRefused)) ?? measured;
    update();
  }

  function update() {
    if (!state.evening) return;
    const movesCards = state.evening.is_busy || state.status.second_pack?.state === "loading";
    const isQuiet = !movesCards && !state.status.prompt;
    if (measuredAt !== state.status && (isQuiet || !measuredAt)) measure();
    settings.update();
    calibration.update(measured.findings);
    times.update(measured.log, measured.card_ms);
    backup.update();
  }
  return { update };
}

export const care = { needsMachine: true, showsNeeds: true, mount };
