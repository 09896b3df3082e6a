// The two big buttons. Each says what it will do, and can be held as on the box.

import { $, h, isolated, redraw } from "../shared/common.js";
import { computerToPlay } from "./computers.js";
import {
  bankThenSubmit, beginEntry, canCancel, cancelEntry, entry, isComplete, isEntering, mayBank, mayBeEithers, slots, submitEntry, submitThenBank,
} from "./keypad.js";
import { box, post, usable } from "../shared/link.js";
import { listIsOpen, pageIsOpen } from "./menu.js";
import { inOrder, tell } from "../shared/notices.js";
import { withDice } from "../shared/parts.js";
import { tr, trn } from "../shared/words.js";

const HOLD = 800; // milliseconds, as on the box
const DOUBLE_TAP = 500;
const NAMES = ["roll", "bank"];
let throwDice = () => null;
let lastTap = null;

// For a page with dice of its own: `offer` gives what throws them, or nothing if it cannot just now.
export const rollThrows = (offer) => (throwDice = offer);

// Sent against the game that the player was looking at, so that a double tap acts once.
export function sendTap(change, values, seen = box.game.revision) {
  const [before, tap] = [box.game, JSON.stringify([change, values, seen])];
  inOrder(async () => {
    if (!usable() || tap === lastTap) return;
    const hurrying = change === "press" && !values.held && computerToPlay(before);
    const after = await post(change, values, seen).catch((error) => (hurrying && error.status === 409 ? null : Promise.reject(error)));
    lastTap = tap;
    if (after && !values.held && !pageIsOpen() && isSameQuestion(before, after)) tell(tr("The question had only just come. Read it, and tap your answer again."), true);
  });
}

const isSameQuestion = (a, b) => a.phase === "question" && ["phase", "prompt", "dice", "rolls"].every((key) => `${a[key]}` === `${b[key]}`);

export const press = (button, held = false, seen) => sendTap("press", { button, held }, seen);

function rollWhileEntering() {
  const [entered, missing] = [entry.faces.length, slots().length - entry.faces.length];
  if (!isComplete()) return { label: trn("{count} die to go", "{count} dice to go", missing) };
  if (mayBeEithers()) return { label: tr("It is still {name}'s turn", { name: isolated(box.game.player) }), act: submitEntry };
  return { label: trn("Score this die", "Score these {count} dice", entered), act: submitEntry };
}

function bankWhileEntering() {
  if (mayBeEithers()) return { label: tr("{name} banked before this throw", { name: isolated(box.game.player) }), act: bankThenSubmit };
  if (mayBank() && isComplete()) return { label: tr("Score and bank"), act: submitThenBank };
  return canCancel() ? { label: tr("Cancel"), act: cancelEntry } : { label: tr("Bank") };
}

// With no camera to see the throw, Roll settles the keep and goes straight to the keypad.
function rollByHand() {
  const { dice } = box.game.keeps.find((keep) => keep.selected);
  if (!computerToPlay(box.game)) inOrder(() => post("keep", { dice }));
  beginEntry();
}

// What a button says, and what a tap on it does.
function meaning(button) {
  if (isEntering()) return button === "roll" ? rollWhileEntering() : bankWhileEntering();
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
  let [push, enteredAt] = [null, -Infinity];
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
  // Or the finger that held Roll would choose whatever row of the menu has opened under it.
  element.addEventListener("touchend", (event) => push && push.held && event.preventDefault());
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  element.addEventListener("click", ({ detail: byPointer, timeStamp }) => {
    // The second half of a double tap must not bank the throw that the first has just scored.
    if (button === "bank" && timeStamp - enteredAt < DOUBLE_TAP) return;
    if (isEntering() && mayBeEithers()) enteredAt = timeStamp;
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
