import { machineWord, translator } from "../../common/language.js";
import { nameOf } from "../evening/words.js";

/** @import { Thing } from "./layout.js" */

export const t = translator({
  table: [
    "The table, with seats and piles to move",
    "Der Tisch mit Plätzen und Stapeln zum Verschieben",
  ],
  how: [
    "Drag a chair, its cards or a pile. Or press Tab to reach one, and move it with the arrow keys.",
    "Ziehe einen Stuhl, seine Karten oder einen Stapel. Oder wähle mit Tab und schiebe mit den Pfeiltasten.",
  ],
  chairs: ["Chairs", "Plätze"],
  shape: ["Table", "Tisch"],
  round: ["Round", "Rund"],
  oblong: ["Oblong", "Länglich"],
  each: [
    "The machine keeps a layout for each number of chairs.",
    "Die Maschine merkt sich für jede Zahl von Plätzen eine Anordnung.",
  ],
  direction: ["Direction (°)", "Richtung (°)"],
  distance: ["Throw (cm)", "Wurf (cm)"],
  measured: [
    "Clockwise from the catch tray, and from the chute to the card's middle.",
    "Im Uhrzeigersinn ab der Auffangschale, und vom Auswurf bis zur Kartenmitte.",
  ],
  point: ["Point there", "Dorthin zeigen"],
  automatic: ["Place automatically", "Automatisch legen"],
  addPile: ["Add a pile", "Weiterer Stapel"],
  undo: ["Undo", "Rückgängig"],
  saved: ["Saved on the machine", "Auf der Maschine gespeichert"],
  savedOblong: [
    "The places are saved on the machine. Only this browser knows that the table is oblong.",
    "Die Plätze sind auf der Maschine gespeichert. Dass der Tisch länglich ist, weiß nur dieser Browser.",
  ],
  saving: ["Saving …", "Wird gespeichert …"],
  usual: ["Evenly spaced", "Gleichmäßig verteilt"],
  places: [
    "Faint outlines are the further places of {game}.",
    "Blasse Umrisse sind die weiteren Ablagen von {game}.",
  ],
  overlap: [
    "{a} and {b} are too close, so one is dealt further off.",
    "{a} und {b} liegen zu nah beisammen; eines wird weiter weg gegeben.",
  ],
  in_line: [
    "{a} and {b} sit in the same direction, so one chair hides the other.",
    "{a} und {b} sitzen in derselben Richtung; ein Stuhl verdeckt den anderen.",
  ],
  at_machine: [
    "{a} is too near the catch tray or the panel, so it is dealt further round.",
    "{a} liegt zu nah an Auffangschale oder Bedienfeld und wird daneben gegeben.",
  ],
  order: [
    "The seats are not in clockwise order, so the deal will not go round the table.",
    "Die Plätze folgen nicht dem Uhrzeigersinn; das Geben geht also nicht reihum.",
  ],
});

/** @param {Thing} thing */
export function titleOf({ kind, number, name }) {
  if (kind === "seat") return nameOf(number);
  return machineWord("text.pile", { pile: number }) + (name ? `: ${nameOf(name)}` : "");
}

/** @param {Thing} thing */
export const whereIs = ({ aim, isAutomatic }) =>
  isAutomatic ? machineWord("text.automatic") : `${aim[0]}°, ${aim[1] / 10} cm`;
