// The virtual table: sends what the hand is to do, and shows the tray and the box's display.

import { rollThrows, wireButton } from "../play/buttons.js";
import { $, fill, h, oneAtATime, say } from "../shared/common.js";
import { dialog } from "../shared/dialog.js";
import { draggable } from "../shared/drag.js";
import { attempt } from "../shared/editing.js";
import { feed } from "../shared/feed.js";
import { addFace, isEntering } from "../play/keypad.js";
import { fetchPaired, pair } from "../shared/link.js";
import { tell } from "../shared/notices.js";
import { FACES, signOf, smallDice, withDice } from "../shared/parts.js";
import { startPlay } from "../play/play.js";
import { number, tr, trn } from "../shared/words.js";

const table = { seen: [], dice: [], counts: [] }; // all that the stream has said
const inHandsOrder = oneAtATime(tell); // the hand takes its time, and the buttons must not wait for it
const send = (action, values = {}) => fetchPaired(`/table/${action}`, values);
const toHand = (action, values) => inHandsOrder(() => send(action, values));
const isOn = (element, attribute) => element.getAttribute(attribute) === "true";

// The button is never disabled, since that would take the keyboard's focus from it.
async function throwDice(values, action = "throw") {
  if (isOn($("throw"), "aria-disabled")) return;
  $("throw").setAttribute("aria-disabled", true);
  tell("");
  await toHand(action, values);
  $("throw").setAttribute("aria-disabled", false);
}

const passDice = () => throwDice({}, "pass");

function place(element, x, y) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return element;
}

function makeHandle(id) {
  const handle = h("button", { class: "handle", id: `handle-${id}` });
  async function carry(where) {
    if (handle.matches(".waiting")) return; // the click that ends a drag
    handle.className = "handle waiting";
    await toHand("drag", { die: id, ...where });
    handle.className = "handle";
    showDice(table.dice);
  }
  draggable(handle, $("frame"),
    (x, y) => place(handle, x, y).classList.add("dragged"),
    (x, y) => carry({ x: Math.round(x * 1000), y: Math.round(y * 1000) }));
  handle.onclick = () => carry();
  return handle;
}

// A handle lasts as long as its die, so a drag or the focus outlives the other dice moving.
function showDice(dice) {
  for (const handle of [...$("handles").children]) {
    if (dice.some((die) => handle.id === `handle-${die.id}`)) continue;
    if (handle === document.activeElement) $("throw").focus();
    handle.remove();
  }
  for (const { id, face, kept, x, y } of dice) {
    const handle = $(`handle-${id}`) || $("handles").appendChild(makeHandle(id));
    handle.setAttribute("aria-label", kept ? tr("Put back the {face}", { face }) : tr("Keep the {face}", { face }));
    if (!handle.matches(".dragged, .waiting")) place(handle, x, y);
  }
}

function mark(die) {
  const { naturalWidth: width, naturalHeight: height } = $("frame");
  const label = die.doubt ? tr("{face}, in doubt", die) : tr("{face}, sure", die);
  const style = { width: `${(die.size * 160) / width}%`, height: `${(die.size * 160) / height}%` };
  return place(h("div", { class: die.doubt ? "seen doubt" : "seen", style }, h("span", {}, label)), die.x / width, die.y / height);
}

const showMarks = () => fill($("marks"), table.seen.map(mark));

function showCounts([usual, piggyback]) {
  say("count", usual ? trn("Throw {count} die", "Throw {count} dice", usual) : tr("Throw"));
  $("throw").classList.toggle("idle", !usual);
  $("piggyback").hidden = !piggyback;
  if (piggyback) say("piggyback", trn("Piggyback with {count} die", "Piggyback with {count} dice", piggyback));
}

function showPass(name) {
  say("pass-to", name ? tr("Pass the dice to {name}", { name }) : tr("Pass the dice"));
  $("pass").classList.toggle("idle", !name);
}

function verdictOn({ faces, sure }) {
  const dice = faces.map(signOf).join("");
  if (faces.length === 0) return tr("I see no dice. Take the photo from straight above, in good light.");
  if (sure) return tr("I read {dice}, and I am sure.", { dice });
  return tr("I read {dice}, but I am not sure. In a game I would ask you. Try again from straight above, with the dice apart and in good light.", { dice });
}

function readPhoto(file) {
  if (!file) return;
  dialog(tr("Your photo"), h("p", { id: "reading", role: "status" }, tr("Working it out…")));
  attempt(async () => {
    const reading = await (await fetchPaired("/table/photo", file).finally(() => $("reading") && fill($("reading")))).json();
    dialog(tr("Your photo"),
      h("p", {}, withDice(verdictOn(reading)), " ", reading.outcome),
      h("img", { src: reading.picture, alt: tr("Your photo, with each die marked") }));
  });
}

// What to do when the stream brings a new value.
const SHOW = {
  secret(secret) {
    $("scores").href = `/scores#${secret}`;
    pair(secret);
  },
  virtual: (virtual) => document.body.classList.toggle("webcam", !virtual),
  frame: (picture) => ($("frame").src = picture),
  screen: (picture) => ($("screen").src = picture),
  points: (rows) => fill($("points"), rows.map(([dice, points]) => h("div", {}, h("dt", {}, smallDice(dice)), h("dd", {}, number(points))))),
  seen: showMarks,
  dice: showDice,
  counts: showCounts,
  passes_to: showPass,
  autoplay: (on) => $("autoplay").setAttribute("aria-pressed", on),
  light: (level) => $("light").matches(":active") || ($("light").value = level),
};

for (const name of ["roll", "bank"]) wireButton($(`drawn-${name}`), name);
$("throw").onclick = () => throwDice();
$("piggyback").onclick = () => throwDice({ count: table.counts[1] });
$("pass").onclick = passDice;
$("lean").onclick = () => throwDice({ cocked: true });
$("autoplay").onclick = () => send("autoplay", { on: !table.autoplay }).catch((error) => tell(error.message));
$("light").oninput = ({ target }) => send("light", { level: target.value }).catch((error) => tell(error.message));
$("choose").onclick = () => $("photo").click();
$("photo").onchange = (event) => {
  readPhoto(event.target.files[0]);
  event.target.value = ""; // or choosing the same file again would be no change
};
$("show").onclick = () => {
  $("marks").hidden = !$("marks").hidden;
  $("show").setAttribute("aria-pressed", !$("marks").hidden);
  showMarks();
};
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  readPhoto(event.dataTransfer.files[0]);
});

const keys = { t: () => table.virtual && throwDice(), p: () => table.virtual && passDice() };
for (const face of FACES) keys[face] = () => (table.virtual && !isEntering() ? toHand("keep", { face }) : addFace(face));
rollThrows(() => table.virtual && table.counts.length > 0 && (() => throwDice()));
startPlay(true, keys);
feed("/table/feed", {
  receive(changed) {
    Object.assign(table, changed);
    for (const key in changed) SHOW[key](changed[key]);
  },
  lost() {}, // the game's own feed tells of that
})();
