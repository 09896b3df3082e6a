// The band that warns of trouble. It takes a line of its own, so that it never hides a control.

import { chimeIsLocked } from "./chime.js";
import { $, fitText, h, oneAtATime, redraw } from "./common.js";
import { close, dialog } from "./dialog.js";
import { box, news } from "./link.js";
import { withDice } from "./parts.js";
import { voice } from "./voice.js";
import { tr } from "./words.js";

const SHOWN_FOR = 6000; // milliseconds
let refusal = "";
let [refusedAt, mild] = [null, false];
let timer;

// What a refusal was about. It is not shown once this has changed.
const moment = () => box.game && JSON.stringify([box.game.revision, box.game.marked, box.display && box.display.title]);

function warning() {
  const text = (box.display || box.game || {}).warning || "";
  return voice.on && text === tr("No speaker") ? "" : text;
}

function show() {
  if (moment() !== refusedAt) refusal = "";
  const quiet = box.quiet && tr("The scorer has gone quiet, so these scores may be out of date. Trying again…");
  const unheard = box.game && box.game.phase === "question" && chimeIsLocked();
  const hint = voice.hint || (unheard ? tr("Tap the page once, and it will chime at each question.") : "");
  const text = quiet || refusal || warning() || hint;
  document.body.classList.toggle("stale", box.quiet);
  $("alert").classList.toggle("mild", text === hint || (mild && text === refusal));
  if (redraw($("alert"), text, () => withDice(text))) fitText();
}

export function tell(text, mildly = false) {
  [refusal, refusedAt, mild] = [text, moment(), mildly];
  show();
  clearTimeout(timer);
  if (text) timer = setTimeout(() => tell(""), SHOWN_FOR);
}

// Taps and keys reach the box in the order in which they were made.
export const inOrder = oneAtATime(tell);

news.addEventListener("change", show);
news.addEventListener("voice", show);

export function tellWhenUnpaired() {
  let note = null;
  news.addEventListener("unpaired", () => {
    note = h("p", {}, tr("That code is no longer the right one. The box, or a screen that is still paired, shows the new one in its menu, under More, then Phone page."));
    dialog(tr("Not paired"), note);
  });
  news.addEventListener("change", () => box.paired && note && note.isConnected && close());
}
