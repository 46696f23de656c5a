// The machine's screen, pixel for pixel, and its knob and buttons.

import { byId } from "../common/dom.js";
import { state } from "./state.js";
import { t } from "./words.js";

/** @import { Send } from "./state.js" */

const WIDTH = 128;
const HEIGHT = 64;
const LIT = [205, 235, 255, 255];
const DEGREES_PER_CLICK = 24;
const SCROLL_PER_CLICK = 60;
const USE_ENTER = "button:not(.nudge), input, select";
const USE_ARROWS = "[type=number], [type=radio]:focus-visible, select";

export function showScreen() {
  const { screen } = state;
  const picture = new ImageData(WIDTH, HEIGHT);
  for (let x = 0; x < WIDTH; x++) {
    const column = BigInt(`0x${screen.slice(16 * x, 16 * x + 16)}`);
    for (let y = 0; y < HEIGHT; y++) {
      if ((column >> BigInt(y)) & 1n) picture.data.set(LIT, 4 * (y * WIDTH + x));
    }
  }
  /** @type {HTMLCanvasElement} */ (byId("screen")).getContext("2d")?.putImageData(picture, 0, 0);
}

/** For a screen reader, which need not call out each card that is counted. */
export function showScreenWords() {
  const { text, choice, is_busy: isBusy } = state.screen_words;
  byId("screen-words").ariaLive = isBusy ? "off" : "polite";
  byId("screen-words").textContent = choice ? t("screen_choice", { text, choice }) : text;
}

/** @param {Send} send */
export function wirePanel(send) {
  const knob = byId("knob");
  let knobDeg = 0;
  const turn = (/** @type {number} */ clicks) => {
    knobDeg += clicks * DEGREES_PER_CLICK;
    knob.style.rotate = `${knobDeg}deg`;
    send("turn", clicks);
  };
  const press = (/** @type {string} */ button) => send("press", button);

  byId("left").onclick = () => turn(-1);
  byId("right").onclick = () => turn(1);
  byId("deal").onclick = () => press("deal");
  byId("stop").onclick = () => press("stop");
  wireKnob(knob, turn, () => press("knob"));

  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => turn(-1),
    arrowup: () => turn(-1),
    arrowright: () => turn(1),
    arrowdown: () => turn(1),
    enter: () => press("knob"),
    d: () => press("deal"),
    s: () => press("stop"),
  };
  document.onkeydown = (event) => {
    const action = keys[event.key.toLowerCase()];
    const users = event.key === "Enter" ? USE_ENTER : event.key.length > 1 ? USE_ARROWS : "select";
    const isForControl = isIn(event.target, users);
    if (!action || isForControl || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  // After a click or a touch, the keyboard goes back to the knob.
  document.addEventListener("click", (event) => {
    const focused = document.activeElement;
    const canBlur = focused instanceof HTMLElement || focused instanceof SVGElement;
    if (event.detail && canBlur && !isIn(event.target, "[type=number], select")) focused.blur();
  });
}

/**
 * @param {EventTarget | null} target
 * @param {string} selector
 */
const isIn = (target, selector) => target instanceof Element && target.closest(selector) !== null;

/**
 * @param {HTMLElement} knob
 * @param {(clicks: number) => void} turn
 * @param {() => void} push
 */
function wireKnob(knob, turn, push) {
  /** @type {number | null} */
  let heldAtDeg = null;
  let wasDragged = false;
  let scrolled = 0;
  const angleOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y, width, height } = knob.getBoundingClientRect();
    return (Math.atan2(clientY - y - height / 2, clientX - x - width / 2) * 180) / Math.PI;
  };

  knob.onpointerdown = (event) => {
    knob.setPointerCapture(event.pointerId);
    heldAtDeg = angleOf(event);
    wasDragged = false;
  };
  knob.onpointermove = (event) => {
    if (heldAtDeg === null) return;
    const clicks = Math.trunc(
      (((angleOf(event) - heldAtDeg + 900) % 360) - 180) / DEGREES_PER_CLICK,
    );
    if (!clicks) return;
    heldAtDeg = (heldAtDeg + clicks * DEGREES_PER_CLICK) % 360;
    wasDragged = true;
    turn(clicks);
  };
  knob.onlostpointercapture = () => {
    heldAtDeg = null;
  };
  knob.onclick = () => {
    if (!wasDragged) push();
    wasDragged = false;
  };
  knob.onwheel = (event) => {
    event.preventDefault();
    scrolled += event.deltaY;
    if (Math.abs(scrolled) < SCROLL_PER_CLICK) return;
    turn(Math.sign(scrolled));
    scrolled = 0;
  };
}
