// The welcome: the camera, its set-up, the players, and the codes. The next time, the way back in.

import { camera as drawOutline, film } from "./camera.js";
import { $, fill, h, isolated, oneAtATime, pause, redraw, say } from "../shared/common.js";
import { attempt, editing } from "../shared/editing.js";
import { showOffer, showStop } from "../shared/launcher.js";
import { box, connect, fetchPaired, news, nextChange, pairFromAddress } from "../shared/link.js";
import { newGame } from "../play/new-game.js";
import { withDice } from "../shared/parts.js";
import { wireVoice } from "../shared/voice.js";
import { offerWebcams } from "./webcams.js";
import { language, languages, number, tr } from "../shared/words.js";

const POLL = 400; // milliseconds
const HELP = [
  tr("Take the dice out, and move the camera until it sees the whole floor of the tray."),
  tr("Only dice inside the outline count."),
  tr("Throw all six dice in, and take your hand away."),
  tr("You may slide the dice that you keep to one side of the tray. You do not have to."),
  tr("Turn the dice to show 1 to 6 to check each face, or just go on."),
];
const CHECK_HELP = tr("The camera may have moved since last time. See that the outline is on the tray, and throw once.");

let status = null; // as /api/welcome gives it
let step = null;
let network = 0;
let refusal = "";
let addressGiven = false; // and its first picture is awaited
let rollsBefore = 0; // a throw while the codes are up opens the game

const send = (name, values) => editing({ anyGame: true })(name, values);
const play = () => location.assign(innerWidth < 640 ? "/scores" : "/display");

// One request at a time, so that an old status never replaces a newer one.
const inOrder = oneAtATime((message) => {
  refusal = message;
  render();
});

async function ask(route, body) {
  status = await (await fetchPaired(`/api/${route}`, body)).json();
}

function onTap(element, work) {
  element.onclick = () => act(work);
}

function act(work) {
  refusal = "";
  return inOrder(async () => {
    await work();
    render();
  });
}

// Each step has its place in the browser's history, so that Back goes back one. Set-up, once done, gives up its place.
function go(next) {
  const replaces = !step || step === "set-up";
  if (next !== step) history[replaces ? "replaceState" : "pushState"](null, "", `?step=${next}`);
  return enter(next);
}

async function enter(next) {
  const [last, wasWaiting] = [step, addressGiven];
  [step, addressGiven] = [next, false];
  render();
  scrollTo(0, 0);
  if (step === "players") namePlayers();
  if (step === "webcam") offerWebcams(pickWebcam);
  if (step === "address") Object.assign($("source"), { value: status.address }).focus();
  if (last === "set-up" && step !== last) await ask("welcome", { step: "leave" }); // Test my dice stays in the menu
  if (wasWaiting) await ask("welcome", { step: "keep-camera" });
}

function followHistory() {
  const next = new URLSearchParams(location.search).get("step");
  if (next && next !== step) act(() => enter(next));
}

const afterCamera = () => (status.welcomed ? "home" : "players");
const namePlayers = () => attempt(() => newGame(() => act(finish)));

async function setUp(how = "set-up") {
  await ask("welcome", { step: how });
  await go("set-up");
}

async function choose(source) {
  await ask("camera", { source });
  await (source === "none" ? go(afterCamera()) : setUp());
}

function pickWebcam(source) {
  enter("camera");
  act(() => choose(source));
}

async function finish() {
  await ask("welcome", { step: "done" });
  await go("codes");
}

// What moves the welcome on without a tap. The link says so if the box does not answer.
async function follow() {
  const answered = box.paired && (await ask("welcome").then(() => true, () => false));
  if (!answered) return;
  if (!step && !status.welcomed && box.game.rolls > 0) await ask("welcome", { step: "done" }); // they found their own way in
  if (!step) await go(status.welcomed ? "home" : status.setting_up ? "set-up" : "camera");
  if (step === "home" && status.check_due) await ask("welcome", { step: "check" });
  if (step === "home" && status.picture && status.setting_up) await go("set-up");
  if (step === "address" && addressGiven && !status.trying && status.picture) await setUp();
  if (step === "set-up" && status.picture && !status.setting_up) await go(afterCamera());
  render();
}

function showCode(id, code) {
  redraw($(id), code, () => (code
    ? h("img", { class: "code", src: code.picture, alt: tr("A code to scan"), "data-url": code.url })
    : h("p", { class: "banner" }, tr("The scorer is on no network. Join it to the Wi-Fi that the phones use."))));
}

function showCodes() {
  const codes = status.networks[network % status.networks.length] || {};
  for (const name of ["camera", "phones", "television"]) showCode(`${name}-code`, codes[name] || null);
  say("television-address", codes.television ? codes.television.url : "");
  $("this-phone").hidden = !codes.camera;
  if (codes.camera) $("this-phone").href = codes.camera.url;
  for (const button of document.querySelectorAll(".other-network")) button.hidden = status.networks.length < 2;
  const name = isolated(box.game.player);
  say("first-throw", box.game.by_hand ? tr("{name} is first.", { name }) : tr("{name} is first. Pick up all six dice, and throw.", { name }));
}

// The box's own pages, large. It numbers their titles, as in "2/6 Tray".
function showSetUp() {
  const page = box.display;
  const open = page.page_open && status.picture && status.setting_up;
  const [, place, title] = (open && page.title.match(/^(\d)\/\d (.*)/)) || [null, 0, open ? page.title : tr("Set up")];
  const isCheck = open && !place && Boolean(page.picture);
  say("step-title", title);
  redraw($("step-text"), open && page.text, () => withDice(open ? page.text : tr("Waiting for the camera")));
  say("step-help", isCheck ? CHECK_HELP : HELP[place - 1] || "");
  redraw($("dots"), place, () => HELP.map((_, n) => h("i", { class: n < place && "done" })));
  for (const button of ["roll", "bank"]) say(button, page[button]);
  $("answers").hidden = !open;
  $("dots").hidden = !place;
  $("draw-outline").hidden = place !== "2" && !isCheck;
}

function showHome() {
  const { players, unfinished, sheet_title: sheet } = box.game;
  $("resume").hidden = !unfinished;
  (unfinished ? $("resume") : $("again")).classList.add("main");
  say("last-scores", players.map(({ name, score }) => `${isolated(name)} ${number(score)}`).join(" · "));
  say("same-players", `${players.map(({ name }) => isolated(name)).join(", ")} · ${sheet}`);
  $("set-up-again").hidden = $("check").hidden = status.camera === "none";
  $("home-view").hidden = !status.picture;
  $("home").classList.toggle("unseeing", !status.picture);
}

function render() {
  if (!step || !box.paired) return;
  if (step === "codes" && box.game.rolls > rollsBefore) play();
  rollsBefore = box.game.rolls;
  const needsPhone = status.camera === "phone" && !status.picture && ["home", "set-up"].includes(step);
  for (const section of document.querySelectorAll("section")) section.hidden = section.id !== step;
  $("phone").hidden = !needsPhone;
  $("set-up").hidden = needsPhone || step !== "set-up";
  $("languages").hidden = ["players", "codes"].includes(step);
  $("use-pi").hidden = !status.pi;
  $("leave-phone").hidden = step === "home";
  for (const button of document.querySelectorAll(".to-home")) button.hidden = !status.welcomed;
  const warns = !needsPhone && ["home", "set-up", "codes"].includes(step);
  const warning = addressGiven ? status.trouble : warns ? box.display.warning : "";
  say("alert", box.quiet ? tr("The scorer does not answer.") : refusal || warning);
  say("trying", addressGiven && !warning ? tr("Waiting for the camera") : "");
  showCodes();
  showSetUp();
  showHome();
}

async function playAgain() {
  const { players, rules } = box.game;
  const computers = {};
  for (const { name, computer } of players) if (computer) computers[name] = computer;
  await send("new-game", { players: players.map(({ name }) => name), rules, computers, real_dice: players.some((player) => player.real_dice) });
  play();
}

function wire() {
  fill($("languages"), Object.entries(languages).map(([code, name]) =>
    h("button", { lang: code, "aria-pressed": `${code === language}`, onclick: () => act(() => send("language", { language: code })) }, name)));
  for (const source of ["pi", "phone", "none"]) onTap($(`use-${source}`), () => choose(source));
  for (const next of ["webcam", "address"]) onTap($(`use-${next}`), () => go(next));
  for (const button of document.querySelectorAll(".to-camera")) onTap(button, () => go("camera"));
  for (const button of document.querySelectorAll(".to-home")) onTap(button, () => go("home"));
  for (const button of document.querySelectorAll(".other-network")) onTap(button, () => network++);
  for (const button of ["roll", "bank"]) onTap($(button), () => send("press", { button }));
  onTap($("set-up-again"), () => setUp());
  onTap($("check"), () => setUp("check"));
  onTap($("show-codes"), () => go("codes"));
  onTap($("again"), playAgain);
  $("address-form").onsubmit = (event) => {
    event.preventDefault();
    act(() => ask("camera", { source: $("source").value }).then(() => (addressGiven = true)));
  };
  $("draw-outline").onclick = drawOutline;
  $("others").onclick = $("name-players").onclick = namePlayers;
  $("resume").onclick = $("play").onclick = play;
  news.addEventListener("change", render);
  addEventListener("popstate", followHistory);
  wireVoice();
}

async function begin() {
  while (!box.game) await nextChange();
  while (!box.paired) {
    say("alert", tr("Open the whole address that the scorer printed, with the part after #, or scan its code."));
    await nextChange();
  }
  wire();
  showOffer($("launcher"));
  showStop($("stop"));
  for (const id of ["view", "home-view"]) film($(id));
  for (;;) {
    await inOrder(follow);
    await pause(POLL);
  }
}

addEventListener("hashchange", pairFromAddress);
if (location.hash) pairFromAddress();
else connect();
begin();
