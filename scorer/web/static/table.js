// The virtual table: sends what the hand and fingers do, and shows frames and the display.

import { $, dialog, fill, h, json, listen, number, say } from "./common.js";

const { secret, virtual } = await json("/table/setup");
const HOLD = 950; // milliseconds
let dice = [];
let queue = Promise.resolve();

// One at a time, so that a release never overtakes its press.
function send(action, values = {}) {
  queue = queue.then(() => json(`/table/${action}`, secret, values)).catch((error) => say("alert", error.message));
}

function push(name, down) {
  if ($(name).classList.contains("down") === down) return;
  $(name).classList.toggle("down", down);
  send("button", { name, down });
}

function menu() {
  push("roll", true);
  setTimeout(() => push("roll", false), HOLD);
}

for (const name of ["roll", "bank", "undo"]) {
  const button = $(name);
  button.onpointerdown = (event) => {
    button.setPointerCapture(event.pointerId);
    push(name, true);
  };
  button.onpointerup = button.onpointercancel = () => push(name, false);
  button.oncontextmenu = (event) => event.preventDefault();
  // A click with no pointer comes from the keyboard or a screen reader.
  button.onclick = (event) => event.detail === 0 && [true, false].forEach((down) => push(name, down));
}

function onKey(event) {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || $("dialog").open) return;
  const [key, down] = [event.key.toLowerCase(), event.type === "keydown"];
  const button = { r: "roll", b: "bank", u: "undo" }[key];
  const loose = dice.find((die) => `${die.face}` === key && !die.kept);
  if (button) push(button, down);
  else if (down && key === "m") menu();
  else if (down && virtual && key === "t") $("throw").click();
  else if (down && loose) send("drag", { die: loose.id });
}

function place(element, x, y) {
  Object.assign(element.style, { left: `${x * 100}%`, top: `${y * 100}%` });
  return element;
}

function handle(die) {
  const label = `${die.kept ? "Put back" : "Keep"} the ${die.face}`;
  const button = h("button", { class: "handle", id: `die-${die.id}`, "aria-label": label });
  let to = null;
  button.onpointerdown = (event) => button.setPointerCapture(event.pointerId);
  button.onpointermove = (event) => {
    if (!button.hasPointerCapture(event.pointerId)) return;
    const tray = $("tray").getBoundingClientRect();
    const within = (share) => Math.min(Math.max(share, 0), 1);
    const [x, y] = [within((event.clientX - tray.left) / tray.width), within((event.clientY - tray.top) / tray.height)];
    if (!to && Math.hypot(x - die.x, y - die.y) < 0.07) return;
    to = { x: Math.round(x * 1000), y: Math.round(y * 1000) };
    place(button, x, y).classList.add("dragged");
  };
  const drop = () => {
    send("drag", { die: die.id, ...to });
    to = null;
  };
  button.onpointerup = drop;
  button.onclick = (event) => event.detail === 0 && drop();
  return place(button, die.x, die.y);
}

function mark(die) {
  const { naturalWidth: width, naturalHeight: height } = $("frame");
  const ring = h("div", { class: `seen ${die.doubt ? "doubt" : ""}` }, h("span", {}, `${die.face} ${die.doubt ?? "sure"}`));
  ring.style.width = `${(die.size * 160) / width}%`;
  return place(ring, die.x / width, die.y / height);
}

async function readPhoto(file) {
  if (!file) return;
  dialog("Your photo", h("p", {}, "Reading…"));
  try {
    const { faces, sure, picture } = await json("/table/photo", secret, file);
    const verdict = faces.length ? `I read ${faces.join(" ")}, and I am ${sure ? "sure" : "not sure, so I would ask"}.` : "I see no dice.";
    dialog("Your photo", h("p", {}, verdict), h("img", { src: picture, alt: "Your photo, with each die marked" }));
  } catch (error) {
    say("problem", error.message);
  }
}

const pressed = (id) => $(id).getAttribute("aria-pressed") === "true";
for (const element of document.querySelectorAll(".virtual")) element.hidden = !virtual;
$("scores").href = `/scores#${secret}`;
$("menu").onclick = menu;
$("throw").onclick = () => send("throw");
$("cock").onclick = () => send("throw", { cock: true });
$("autoplay").onclick = () => send("autoplay", { on: !pressed("autoplay") });
$("light").oninput = (event) => send("light", { level: event.target.value });
$("choose").onclick = () => $("photo").click();
$("photo").onchange = (event) => readPhoto(event.target.files[0]);
$("show").onclick = () => {
  $("marks").hidden = pressed("show");
  $("show").setAttribute("aria-pressed", !pressed("show"));
};
addEventListener("keydown", onKey);
addEventListener("keyup", onKey);
addEventListener("blur", () => ["roll", "bank", "undo"].forEach((name) => push(name, false)));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  readPhoto(event.dataTransfer.files[0]);
});

listen("/api/events", (game) => {
  $("screen").src = game.screen;
  say("spoken", game.screen_text);
  say("target", number(game.rules.target));
  say("alert", "");
});
listen("/table/frames", (tray) => {
  $("frame").src = tray.frame;
  $("throw").disabled = $("cock").disabled = tray.busy;
  $("autoplay").setAttribute("aria-pressed", tray.autoplay);
  if (JSON.stringify(tray.dice) !== JSON.stringify(dice)) {
    dice = tray.dice;
    fill($("handles"), dice.map(handle));
  }
  fill($("marks"), tray.seen.map(mark));
});
