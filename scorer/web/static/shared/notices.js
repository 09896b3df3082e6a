// The band that warns of trouble. It takes a line of its own, so that it never hides a control.

import { $, fitText, h, oneAtATime, redraw } from "./common.js";
import { close, dialog } from "./dialog.js";
import { box, news } from "./link.js";
import { withDice } from "./parts.js";
import { voice } from "./voice.js";
import { tr } from "./words.js";

const SHOWN_FOR = 6000; // milliseconds
let refusal = "";
let refusedAt = null;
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
  const text = quiet || refusal || warning() || voice.hint;
  document.body.classList.toggle("stale", box.quiet);
  $("alert").classList.toggle("mild", text === voice.hint);
  if (redraw($("alert"), text, () => withDice(text))) fitText();
}

export function tell(text) {
  [refusal, refusedAt] = [text, moment()];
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
    note = h("p", {}, tr("That code is no longer the right one. Scan the new one, which is in the menu under Phone page. A scorer with no display prints its address when it starts."));
    dialog(tr("Not paired"), note);
  });
  news.addEventListener("change", () => box.paired && note && note.isConnected && close());
}
