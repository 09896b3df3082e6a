// The browser's own speech, for a page that has switched it on.

import { $ } from "./common.js";
import { whileHidden } from "./feed.js";
import { announce, news } from "./link.js";
import { language, tr } from "./words.js";

const LEASE = 7000; // milliseconds; the feed renews it every two seconds
const THIS_TAB = `${Math.random()}`;

export const voice = { on: false, hint: "" }; // `news` sends "voice" when this may have changed
let allowed = false;
let broken = false;

const level = () => localStorage.getItem("voice") || "off";

// Of a browser's tabs, only one speaks: the one that was touched last, while it is alive.
function isSpeaker() {
  const [tab, since] = (localStorage.getItem("speaker") || "").split(" ");
  return tab === THIS_TAB || !(Date.now() - since < LEASE);
}

const becomeSpeaker = () => localStorage.setItem("speaker", `${THIS_TAB} ${Date.now()}`);

function show() {
  $("voice").value = level();
  voice.on = level() !== "off";
  whileHidden.wanted = voice.on && isSpeaker();
  voice.hint = "";
  if (voice.on && broken) voice.hint = tr("This browser has no voice to speak with.");
  else if (voice.on && !allowed && isSpeaker()) voice.hint = tr("Tap the page once to let it speak.");
  announce("voice");
}

function speak(text) {
  // Some voices would read angle brackets in a name as markup.
  const utterance = new SpeechSynthesisUtterance(text.replace(/[<>]|\[\[|\]\]/g, " "));
  utterance.lang = language.replace("_", "-");
  utterance.onstart = () => ([allowed, broken] = [true, false]);
  utterance.onerror = ({ error }) => (broken = !["not-allowed", "canceled", "interrupted"].includes(error));
  speechSynthesis.cancel();
  speechSynthesis.speak(utterance);
}

// Safari drops all speech, and reports no error, until the page has once spoken inside a tap.
function onTap() {
  if (level() === "off") return;
  becomeSpeaker();
  if (!allowed) speechSynthesis.speak(new SpeechSynthesisUtterance(""));
  allowed = true;
  setTimeout(show, 400); // the hint's line must not move the page under this tap
}

function onChoice() {
  localStorage.setItem("voice", $("voice").value);
  broken = false;
  onTap();
  if (level() === "off") speechSynthesis.cancel();
  else speak(tr("Voice on"));
  show();
}

function onCalls({ detail: calls }) {
  if (level() !== "off" && isSpeaker()) {
    becomeSpeaker();
    const wanted = calls.filter((call) => level() === "rolls" || !call.every_roll);
    if (wanted.length > 0) speak(wanted.map((call) => call.text.replace(/[^.!?]$/, "$&.")).join(" "));
  }
  if (document.activeElement !== $("voice")) show();
}

export function wireVoice() {
  $("voice").parentElement.hidden = !window.speechSynthesis;
  if (!window.speechSynthesis) return;
  $("voice").onchange = onChoice;
  // Safari sends a click on plain text to no listener of the document, but it does send touchend.
  for (const tap of ["click", "touchend", "keyup"]) document.addEventListener(tap, onTap, true);
  addEventListener("pagehide", () => isSpeaker() && localStorage.removeItem("speaker"));
  news.addEventListener("calls", onCalls);
  show();
}
