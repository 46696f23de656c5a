// The Seats tab.

import { fill, html, setAttributes } from "../../common/dom.js";
import { inLanguage, machineWord } from "../../common/language.js";
import { createTable } from "../../common/table.js";
import { PLAYER_COUNTS } from "../choices.js";
import { button, chips, labelled, setUsable } from "../controls.js";
import { createJobActivity, isAtRest } from "../evening/activity.js";
import { attempt, state } from "../machine.js";
import { ask } from "../messages.js";
import { setTableShape, tableShape } from "../plan.js";
import { redraw, say } from "../regions.js";
import { createLayout } from "./layout.js";
import { ANGLE_DEG, allowMoving, THROW_MM, withinReach } from "./moving.js";
import { sceneOf } from "./scene.js";
import { t, titleOf, whereIs } from "./texts.js";

/** @import { Aim } from "../../common/geometry.js" */
/** @import { Thing } from "./layout.js" */

const MOST_PILES = 12;
/** @type {Aim} */
const SMALLEST_TABLE = [90, 350];

let chosenChairs = 0; // until then, those of the evening
let chosenKey = "seat-1";
let fewestPiles = 1;
/** @type {{aim: Aim, hasBegun: boolean} | null} */
let testThrow = null;

const chairCount = () => chosenChairs || state.evening?.table.chairs || 4;

/** @param {HTMLElement} root */
function mount(root) {
  const layout = createLayout(update);
  const table = createTable(t("table"));
  const activity = createJobActivity();
  /** @type {ReturnType<typeof layout.read>} */
  let plan = null;
  /** @type {Aim[] | null} The table keeps its size under a drag. */
  let heldRoom = null;

  const chosen = () => plan?.things.find(({ key }) => key === chosenKey) ?? plan?.things[0];
  const roomFor = () =>
    heldRoom ?? [
      ...(tableShape() === "round" ? [SMALLEST_TABLE] : []),
      ...(plan?.things.map(({ aim }) => aim) ?? []),
      ...(plan?.places.flatMap(({ aims }) => aims) ?? []),
    ];

  /** @param {string} key */
  function choose(key) {
    chosenKey = key;
    update();
  }

  /** @type {(key: string, aim: Aim, isHeld: boolean) => void} */
  function move(key, aim, isHeld) {
    const thing = plan?.things.find((each) => each.key === key);
    heldRoom = isHeld ? roomFor() : null;
    if (thing) layout.move(chairCount(), { ...thing, aim }, isHeld);
  }

  async function spaceEvenly() {
    const [chairs, label] = [chairCount(), machineWord("action.even_seats")];
    const mayErase =
      !state.seats?.[chairs] || (await ask(label, machineWord("text.erases_seats"), { label }));
    if (mayErase) layout.change("space_evenly", { chairs, shape: tableShape() });
  }

  /** @type {(label: string, act: (thing: Thing) => unknown, kind?: string) => HTMLButtonElement} */
  function forChosen(label, act, kind = "") {
    return button(
      label,
      () => {
        const thing = chosen();
        if (thing) act(thing);
      },
      kind,
    );
  }

  const counts = PLAYER_COUNTS.map(String);
  const chairs = chips(t("chairs"), counts, String, (count) => {
    chosenChairs = Number(count);
    update();
  });
  const shape = chips(t("shape"), /** @type {const} */ (["round", "oblong"]), t, (name) => {
    setTableShape(name);
    update();
  });
  const angle = html("input", { type: "number", ...ANGLE_DEG });
  const length = html("input", { type: "number", min: THROW_MM.min / 10, max: THROW_MM.max / 10 });
  angle.onchange = length.onchange = () => {
    const thing = chosen();
    if (!thing) return;
    const [angleDeg, throwCm] = [angle.value || thing.aim[0], length.value || thing.aim[1] / 10];
    shownAim = "";
    move(thing.key, withinReach([Number(angleDeg), 10 * Number(throwCm)]), false);
  };
  let shownAim = "";
  const throwButton = forChosen(
    machineWord("action.test_throw"),
    async ({ aim }) => {
      testThrow = { aim, hasBegun: false };
      if (!(await attempt("throw_test_card", { aim }))) testThrow = null;
    },
    "primary",
  );
  const point = forChosen(t("point"), ({ aim }) => attempt("point_turret", { angle_deg: aim[0] }));
  const automatic = forChosen(
    t("automatic"),
    ({ kind, number }) =>
      layout.change("move_place", { chairs: chairCount(), kind, number, aim: null }),
    "quiet",
  );
  const addPile = button(t("addPile"), () => {
    fewestPiles = (plan?.piles.length ?? 0) + 1;
    choose(`pile-${fewestPiles}`);
  });
  const even = button(machineWord("action.even_seats"), spaceEvenly);
  const undo = button(t("undo"), () => layout.undo(chairCount()));
  const [title, list] = [html("h2"), html("ul", { class: "things" })];
  const doubts = html("div", { class: "stack doubts", role: "status" });
  const [caption, savedNote] = [html("span"), html("span", { class: "faint saved" })];

  fill(
    root,
    html(
      "div",
      { class: "box stack choices" },
      chairs.element,
      shape.element,
      html("p", { class: "faint" }, t("each")),
    ),
    html(
      "figure",
      {},
      table.element,
      html("figcaption", { class: "faint" }, t("how"), " ", caption),
    ),
    html(
      "div",
      { class: "box stack chosen-thing" },
      title,
      html(
        "div",
        { class: "row" },
        labelled(t("direction"), angle),
        labelled(t("distance"), length),
      ),
      html("p", { class: "faint" }, t("measured")),
      html("div", { class: "row" }, throwButton, point, automatic),
      activity.element,
      doubts,
    ),
    html(
      "div",
      { class: "box stack all-things" },
      list,
      html("div", { class: "row" }, addPile, even, undo),
      savedNote,
    ),
  );
  allowMoving(table, {
    things: () => (plan && isAtRest() ? plan.things : []),
    frame: () => ({ shape: tableShape(), roomFor: roomFor() }),
    choose,
    move,
  });

  /**
   * @param {NonNullable<typeof plan>} plan
   * @param {Thing} current
   */
  function draw({ things, places, isSaved }, current) {
    const isHandle = (/** @type {Aim} */ aim) => things.some((each) => `${each.aim}` === `${aim}`);
    const further = isSaved ? places.flatMap(({ aims }) => aims).filter((a) => !isHandle(a)) : [];
    const hasLanded = testThrow?.hasBegun && isAtRest() && state.status.job === "test_throw";
    table.draw({
      shape: tableShape(),
      roomFor: roomFor(),
      ...sceneOf(things, current, further),
      cards: testThrow && hasLanded ? [{ key: "test", aim: testThrow.aim }] : [],
    });
    say(caption, further.length ? t("places", { game: inLanguage(plan?.game) }) : "");
  }

  /** @param {Thing} thing */
  const listed = (thing) =>
    html(
      "li",
      {},
      html(
        "button",
        {
          "data-key": thing.key,
          "aria-pressed": `${thing === chosen()}`,
          onclick: () => choose(thing.key),
        },
        html("span", {}, titleOf(thing)),
        html("span", { class: "faint" }, whereIs(thing)),
      ),
    );

  /** @param {NonNullable<typeof plan>} plan */
  function warnings({ doubts, things }) {
    return doubts.map(({ code, about }) => {
      const [a, b] = about.map((key) => things.filter((each) => each.key === key).map(titleOf));
      return code === "no_room" ? machineWord("text.no_room") : t(code, { a: `${a}`, b: `${b}` });
    });
  }

  function update() {
    if (!state.evening) return;
    chairs.show(`${chairCount()}`);
    shape.show(tableShape());
    plan = layout.read(chairCount(), fewestPiles);
    const current = chosen();
    if (!plan || !current) return;
    if (testThrow && !isAtRest()) testThrow.hasBegun = true;
    draw(plan, current);
    say(title, titleOf(current));
    if (shownAim !== `${[current.key, current.aim]}`) {
      shownAim = `${[current.key, current.aim]}`;
      [angle.valueAsNumber, length.valueAsNumber] = [current.aim[0], current.aim[1] / 10];
    }
    const { things } = plan;
    redraw(list, [things, things.map(titleOf), current.key], () => things.map(listed));
    const lines = warnings(plan);
    redraw(doubts, lines, () => lines.map((line) => html("p", { class: "note" }, line)));
    const isSet = Boolean(state.seats?.[plan.chairs]);
    const saved = tableShape() === "oblong" ? "savedOblong" : "saved";
    say(savedNote, t(!plan.isSaved ? "saving" : isSet ? saved : "usual"));
    // A seat that moved during a deal would get its cards in two places.
    const isFree = isAtRest();
    for (const input of [angle, length]) setAttributes(input, { readonly: !isFree });
    for (const each of [throwButton, point, automatic, even]) setUsable(each, isFree);
    setUsable(undo, isFree && layout.canUndo(plan.chairs));
    setUsable(addPile, plan.piles.length < MOST_PILES);
    automatic.hidden = current.kind === "seat" || current.isAutomatic;
    activity.update();
  }
  return { update };
}

export const seats = { needsMachine: true, showsNeeds: true, mount };
