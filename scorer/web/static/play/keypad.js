// A roll that is entered by hand: one tap a die.
//
// A throw of fewer than all the dice waits for a button, because the last
// player may have forgotten Bank, and these may be the first dice of the next player's throw.

import { $, h, redraw } from "../shared/common.js";
import { computerToPlay, rollsByItself } from "./computers.js";
import { announce, box, news, post, usable } from "../shared/link.js";
import { inOrder } from "../shared/notices.js";
import { die, FACES } from "../shared/parts.js";
import { tr } from "../shared/words.js";

export const entry = { faces: [], asked: false, waiting: 0 }; // `waiting` counts taps not yet dealt with
let meantFor = null;

const pageWantsFaces = () => box.display.typing === "faces";
const gameWantsFaces = () => box.game.phase !== "won" && !rollsByItself(box.game, box.game.player);
const mayEnter = () => box.paired && (box.display.page_open ? pageWantsFaces() : gameWantsFaces());

// Whether the dice on show are those being entered.
export function isEntering() {
  if (!mayEnter()) return false;
  return entry.asked || entry.faces.length > 0 || pageWantsFaces() || (box.game.by_hand && box.game.phase === "ready");
}

export const canCancel = () => entry.asked || entry.faces.length > 0 || pageWantsFaces();
const isAllDice = () => entry.faces.length === box.game.rules.dice;
const isExpected = () => box.game.counts.includes(entry.faces.length);
export const isComplete = () => isExpected() || isAllDice();
export const mayBank = () => box.game.phase === "keeps" && !box.display.page_open && !computerToPlay(box.game);

// After hot dice, all the dice may be either player's. If they are too many, the box itself asks.
export const mayBeEithers = () => mayBank() && isAllDice() && isExpected();

// The faces so far, and a blank for each die that is still expected.
export function slots() {
  const count = box.game.counts.find((each) => each >= entry.faces.length) || box.game.rules.dice;
  return FACES.slice(0, count).map((_, n) => entry.faces[n] || 0);
}

function set(values) {
  Object.assign(entry, values);
  announce("change");
}

function step(work) {
  entry.waiting++;
  inOrder(() => usable() && mayEnter() && work()).then(() => entry.waiting--);
}

async function send(faces = entry.faces) {
  await post("enter-roll", { faces });
  set({ faces: [], asked: false });
}

const bank = () => post("press", { button: "bank" });

export const beginEntry = () => step(() => set({ asked: true }));
export const eraseFace = (index = entry.faces.length - 1) => set({ faces: entry.faces.filter((_, n) => n !== index) });
export const eraseLast = () => step(() => eraseFace());
export const submitEntry = () => step(() => isComplete() && send());
export const submitThenBank = () => step(() => isComplete() && send().then(() => mayBank() && bank()));

// If the turn cannot be banked, the entry makes way for what the box says about that.
export function bankThenSubmit() {
  step(async () => {
    const [faces, turns] = [entry.faces, box.game.sheet.length];
    await bank();
    set({ faces: [], asked: false });
    if (box.game.sheet.length > turns && gameWantsFaces()) await send(faces);
  });
}

export function addFace(face) {
  step(() => {
    if (!isAllDice()) set({ faces: [...entry.faces, face] });
    return isAllDice() && !mayBeEithers() && send();
  });
}

export function cancelEntry() {
  step(() => {
    set({ faces: [], asked: false });
    return pageWantsFaces() && post("menu", { step: "back" });
  });
}

const ERASE = "M8 4h13a1.5 1.5 0 0 1 1.5 1.5v13A1.5 1.5 0 0 1 21 20H8l-6.5-8zM11 9l6 6M17 9l-6 6";

export function showKeypad() {
  const betweenRolls = box.game.by_hand && box.game.phase !== "question";
  $("keypad").hidden = !(isEntering() || (mayEnter() && betweenRolls));
  const caption = isEntering() ? tr("Tap each die that you threw") : tr("Next throw: tap each die");
  redraw($("keypad"), caption, () => [
    h("p", { id: "keypad-caption" }, caption),
    h("div", { class: "keys", role: "group", "aria-labelledby": "keypad-caption" },
      FACES.map((face) => h("button", { id: `key-${face}`, onclick: () => addFace(face) }, die(face))),
      h("button", { id: "erase", "aria-label": tr("Erase the last die"), onclick: eraseLast },
        h("svg", { class: "icon", viewBox: "0 0 24 24" }, h("path", { d: ERASE })))),
  ]);
}

// What was half entered was meant for the game as it then stood.
news.addEventListener("change", () => {
  const now = box.game && [box.game.game_id, box.game.rolls, box.game.sheet.length, box.game.player_id].join();
  if (now !== meantFor) Object.assign(entry, { faces: [], asked: false });
  meantFor = now;
});
