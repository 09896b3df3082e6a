// The two big buttons. Each says what it will do, and can be held as on the box.

import { $, h, redraw } from "../shared/common.js";
import { computerToPlay } from "./computers.js";
import { beginEntry, canCancel, cancelEntry, entry, isComplete, isEntering, slots, submitEntry } from "./keypad.js";
import { box, post, usable } from "../shared/link.js";
import { listIsOpen, pageIsOpen } from "./menu.js";
import { inOrder } from "../shared/notices.js";
import { withDice } from "../shared/parts.js";
import { tr, trn } from "../shared/words.js";

const HOLD = 800; // milliseconds, as on the box
const NAMES = ["roll", "bank"];
let throwDice = () => null;

// For a page with dice of its own: `offer` gives what throws them, or nothing if it cannot just now.
export const rollThrows = (offer) => (throwDice = offer);

// Against the game that the player was looking at, so that a double tap banks once.
export function press(button, held = false, seen = box.game.revision) {
  const hurrying = !held && computerToPlay(box.game);
  const unlessOvertaken = (error) => (hurrying && error.status === 409 ? null : Promise.reject(error));
  inOrder(() => usable() && post("press", { button, held }, seen).catch(unlessOvertaken));
}

function whileEntering(button) {
  if (button === "bank") return { label: canCancel() ? tr("Cancel") : tr("Bank"), act: canCancel() && cancelEntry };
  const [entered, missing] = [entry.faces.length, slots().length - entry.faces.length];
  if (isComplete()) return { label: trn("Score this die", "Score these {count} dice", entered), act: submitEntry };
  return { label: trn("{count} die to go", "{count} dice to go", missing) };
}

// With no camera to see the throw, Roll settles the keep and goes straight to the keypad.
function rollByHand() {
  const { dice } = box.game.keeps.find((keep) => keep.selected);
  if (!computerToPlay(box.game)) inOrder(() => post("keep", { dice }));
  beginEntry();
}

// What a button says, and what a tap on it does.
function meaning(button) {
  if (isEntering()) return whileEntering(button);
  const label = box.display[button];
  const toThrow = button === "roll" && !pageIsOpen() && ["ready", "keeps"].includes(box.game.phase);
  const act = (toThrow && (box.game.by_hand ? rollByHand : throwDice())) || ((seen) => press(button, false, seen));
  return { label: label || (button === "roll" ? tr("Roll") : tr("Bank")), act, idle: !label };
}

// A key may come before the dice that were typed ahead of it have been scored.
export function tap(button, seen) {
  const act = (revision) => {
    const meant = usable() && meaning(button).act;
    if (meant) meant(revision);
  };
  if (entry.waiting > 0) inOrder(() => act(box.game.revision));
  else act(seen);
}

// A browser with no pointer events still taps, and has Menu and Undo for what a hold does.
export function wireButton(element, button) {
  let push = null;
  const letGo = () => {
    if (push) clearTimeout(push.timer);
    element.classList.remove("down");
  };
  const hold = () => {
    push.held = true;
    letGo();
    press(button, true);
  };
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !usable()) return;
    push = { seen: box.game.revision, timer: setTimeout(hold, HOLD) };
    element.classList.add("down");
  });
  for (const end of ["pointerup", "pointercancel", "pointerleave"]) element.addEventListener(end, letGo);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", ({ detail: byPointer }) => {
    const { held, seen } = (byPointer && push) || {};
    if (!held) tap(button, seen);
    push = null;
  });
}

export const wireButtons = () => NAMES.forEach((name) => wireButton($(name), name));

// One button is enough where Bank would do the same, or nothing until another game begins.
const isSpare = (bank) => bank === meaning("roll").label || box.game.phase === "won";

export function showButtons() {
  $("buttons").hidden = listIsOpen();
  for (const name of NAMES) {
    const { label, act, idle } = meaning(name);
    $(name).hidden = pageIsOpen() ? Boolean(idle) : name === "bank" && isSpare(label);
    redraw($(name), label, () => h("span", { class: "fit" }, withDice(label)));
    $(name).disabled = !usable();
    $(name).setAttribute("aria-disabled", !act);
    $(name).classList.toggle("idle", Boolean(idle || !act));
  }
}
