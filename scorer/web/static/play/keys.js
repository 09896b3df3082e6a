// The keyboard, a television's remote control, a presenter's clicker and a camera's shutter remote.

import { press, tap } from "./buttons.js";
import { $ } from "../shared/common.js";
import { stepKeep } from "./keeps.js";
import { addFace, cancelEntry, eraseLast, submitEntry } from "./keypad.js";
import { box, usable } from "../shared/link.js";
import { chooseRow, listIsOpen, menuStep, pageIsOpen, stepRow } from "./menu.js";
import { FACES } from "../shared/parts.js";

const SAME_AS = { " ": "b", pagedown: "b", audiovolumeup: "b", audiovolumedown: "b", pageup: "r" };
const ONE_PRESS = 150; // milliseconds; a shutter remote's small button sends Enter and a volume key together
let enteredAt = -Infinity;
let steered = false; // the focus was put where it is by a key, and not left behind by a click

const goBack = () => menuStep("back");
const BUTTONS = {
  r: () => tap("roll"),
  b: () => tap("bank"),
  m: () => menuStep("open"),
  u: () => press("bank", true),
  arrowleft: () => $("roll").focus(),
  arrowright: () => $("bank").focus(),
};
const LIST = {
  arrowdown: () => stepRow(1),
  arrowup: () => stepRow(-1),
  enter: chooseRow,
  escape: goBack,
  r: () => stepRow(1),
  b: chooseRow,
  m: () => menuStep("close"),
  u: goBack,
};
// Enter answers no question until an arrow has said which answer is meant.
const PROMPT = { ...BUTTONS, enter: BUTTONS.arrowleft, escape: goBack };

const KEYPAD = { backspace: eraseLast, escape: cancelEntry, enter: submitEntry };
for (const face of FACES) KEYPAD[face] = () => addFace(face);

function keysInForce(own) {
  if (pageIsOpen()) return listIsOpen() ? LIST : PROMPT;
  const keeps = box.game.keeps.length > 0 && { arrowdown: () => stepKeep(1), arrowup: () => stepKeep(-1) };
  return { ...BUTTONS, ...KEYPAD, ...keeps, ...own };
}

// A control that has the focus keeps the keys that it needs.
function belongsTo(target, key) {
  if (target.matches("input:not([type=range]), textarea")) return !["arrowdown", "arrowup", "escape"].includes(key);
  if (target.matches("select, input, .scroll")) return (key === " " && steered) || key === "enter" || key.startsWith("arrow");
  return (key === "enter" || (key === " " && steered)) && target.matches("a, button, summary");
}

// `own` holds the page's further keys, for while no menu is open.
export function wireKeys(own) {
  addEventListener("mousedown", () => (steered = false));
  addEventListener("keydown", (event) => {
    const key = (event.key || "").toLowerCase();
    if (event.ctrlKey || event.metaKey || event.altKey || !usable() || $("live").hidden) return;
    if (key === "enter") enteredAt = event.timeStamp;
    if (key.startsWith("audio") && event.timeStamp - enteredAt < ONE_PRESS) return;
    if (key === "tab" || key === "arrowleft" || key === "arrowright") steered = true;
    const act = keysInForce(own)[SAME_AS[key] || key];
    if (!act || belongsTo(event.target, key)) return;
    event.preventDefault();
    // Or Enter, and the space bar as it rises, would press again the button that was last clicked.
    if (key === " " || FACES.includes(Number(key))) event.target.blur();
    if (!event.repeat || key.startsWith("arrow")) act();
  });
}
