// The felt: whose turn it is, the dice, and what the box says about them.

import { sendTap, showButtons } from "./buttons.js";
import { $, h, isolated, last, redraw, say } from "../shared/common.js";
import { computerToPlay, rollsByItself } from "./computers.js";
import { fixDie, pickDieToFix } from "./corrections.js";
import { keepAfterTap, keptPlaces, showKeeps, toggleDie } from "./keeps.js";
import { eraseFace, isEntering, mayBeEithers, showKeypad, slots } from "./keypad.js";
import { box } from "../shared/link.js";
import { menuStep, pageIsOpen, showPage } from "./menu.js";
import { die, withDice, withDigits } from "../shared/parts.js";
import { skip, writeTurn } from "./pencil.js";
import { number, tr } from "../shared/words.js";

const CUP = "M7 2h10v7a5 5 0 0 1-10 0zM12 14v4M8 22h8l-1-4H9z";
const CUP_HANDLES = "M7 4H3v2a4 4 0 0 0 4.5 4M17 4h4v2a4 4 0 0 1-4.5 4";
const CONFETTI = 32;
let rollOnShow = null;

function titleOf({ phase, title, sheet }) {
  if (phase !== "farkle") return title;
  const name = isolated(title);
  return sheet.length > 0 && last(sheet).overshot ? tr("{name} went over", { name }) : tr("{name} farkled", { name });
}

const line = (kind, text) => text && h("p", { class: `${kind} fit` }, withDice(text));

function who(title, total) {
  return h("div", { class: "who" },
    h("h2", { class: "fit" }, h("bdi", {}, title)),
    total > 0 && h("b", { id: "total" }, h("span", { class: "unseen" }, tr("Turn total"), " "), number(total)));
}

const mayFix = (game) => game.phase === "question" || (game.fixable && !rollsByItself(game, game.dice_player));

const markedPlaces = (game) => (game.phase === "keeps" ? keptPlaces(game) : game.marked);

// A tap keeps a die or puts it back. Where that leaves no legal keep, it offers to correct the die.
function dieOnShow(game, face, n, touchable) {
  const marked = markedPlaces(game).includes(n);
  const unmarked = game.phase === "keeps" && "spare";
  const drawn = die(face, marked ? (game.phase === "question" ? "doubted" : "marked") : unmarked);
  if (touchable && !computerToPlay(game) && keepAfterTap(game.keeps, face, !marked)) {
    const label = tr("Keep the {face}", { face });
    return h("button", { id: `die-${n}`, "aria-label": label, "aria-pressed": `${marked}`, onclick: () => toggleDie(n) }, drawn);
  }
  if (!touchable || !mayFix(game)) return h("span", {}, drawn);
  return h("button", { id: `die-${n}`, "aria-label": tr("Correct the {face}", { face }), onclick: () => fixDie(face) }, drawn);
}

const step = (id, label, work) => h("button", { id, onclick: () => work() }, label);

// The small buttons on the felt: for the dice on show, or else for the turn that is about to begin.
function steps(game) {
  const offered = [];
  if (game.dice.length > 0 && mayFix(game)) {
    if (game.phase !== "won") offered.push(step("fix", tr("Wrong die?"), pickDieToFix));
    if (game.phase !== "question" && game.repeatable) offered.push(step("again", tr("Throw these again"), () => sendTap("again", {})));
  } else if (game.phase === "ready" && !rollsByItself(game, game.player)) {
    offered.push(step("write", tr("Write down the turn"), writeTurn));
    if (game.players.length > 1) offered.push(step("skip", tr("Skip a turn"), skip));
    if (game.players.length > 1 && !game.unfinished) offered.push(step("who-starts", tr("Who starts?"), () => menuStep("who-starts")));
  }
  return offered.length > 0 && h("div", { class: "steps" }, offered);
}

// A page with no buttons of its own shows what those on the box would answer.
const boxAnswers = ({ roll, bank }) =>
  h("div", { class: "answers" }, h("p", { class: "roll fit" }, withDice(roll)), h("p", { class: "bank fit" }, withDice(bank)));

// The first two answers are on the big buttons.
function furtherAnswers({ answers }) {
  const answer = (label, index) => index > 1 && h("button", { id: `answer-${index}`, onclick: () => sendTap("answer", { index }) }, withDice(label));
  return answers.length > 2 && h("div", { class: "further" }, answers.map(answer));
}

const passedOn = ({ passed }, touchable) =>
  h("div", { id: "passed" }, line("said", passed), touchable && step("take-back", tr("Take it back"), () => sendTap("take-back", {})));

function gameFace(game, touchable, picture) {
  const landing = rollOnShow !== null && rollOnShow !== game.rolls;
  const asking = game.phase === "question";
  const aside = [game.receipt, game.advice].filter(Boolean).join(" · ");
  return h("div", { class: `face ${game.phase}` },
    game.passed && passedOn(game, touchable),
    who(titleOf(game), game.turn_total),
    game.dice.length > 0 && h("div", { class: landing ? "dice landing" : "dice" }, game.dice.map((face, n) => dieOnShow(game, face, n, touchable))),
    h("div", { class: "talk" },
      picture && h("img", { src: picture, alt: tr("The die in doubt, as the camera sees it") }),
      h("div", { class: "lines" }, line("headline", game.headline), line("message", game.prompt), line("aside", aside))),
    touchable && steps(game),
    asking && (touchable ? furtherAnswers(game) : boxAnswers(game.buttons)));
}

function entryFace(game) {
  const slot = (face, n) =>
    (face ? h("button", { "aria-label": tr("Erase the {face}", { face }), onclick: () => eraseFace(n) }, die(face)) : h("span", {}, die(0)));
  const isReady = game.phase === "ready";
  return h("div", { class: `face entering ${game.phase === "keeps" ? "" : "ready"}` },
    who(game.player, game.phase === "keeps" ? game.turn_total : 0),
    h("div", { class: "dice" }, slots().map(slot)),
    h("div", { class: "talk" },
      h("div", { class: "lines" },
        mayBeEithers() ? line("headline", tr("Whose throw is this?")) : line("headline", game.headline),
        isReady && [line("message", game.prompt), line("aside", game.receipt)])),
    isReady && steps(game));
}

// Strewn down both sides, clear of the words.
function flake(_, n) {
  const style = { [n % 2 ? "left" : "right"]: `${2 + ((n * 7) % 17)}%`, top: `${3 + n * 3}%`, transform: `rotate(${n * 50}deg)` };
  return h("i", { class: `p${n % 7}`, style });
}

function winFace(game, touchable) {
  const winner = game.players.find((player) => player.name === game.winner);
  const story = game.game_id && box.records && location.pathname !== "/tv" && h("a", { id: "story", href: `/scores#games/${game.game_id}` }, tr("The story of this game"));
  return h("div", { class: "face won" },
    !game.drawn && h("div", { class: "confetti" }, Array.from({ length: CONFETTI }, flake)),
    game.passed && passedOn(game, touchable),
    !game.drawn && h("svg", { class: "cup", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: CUP }), h("path", { d: CUP_HANDLES, class: "handles" })),
    h("h2", { class: "fit" }, h("bdi", {}, game.title)),
    winner && h("b", {}, number(winner.score)),
    game.dice.length > 0 && h("div", { class: "dice" }, game.dice.map((face, n) => dieOnShow(game, face, n, touchable))),
    line("aside", [game.prompt, game.receipt].filter(Boolean).join(" · ")),
    touchable && steps(game),
    story);
}

function inWords(game) {
  const total = game.turn_total > 0 && `${tr("Turn total")} ${number(game.turn_total)}`;
  const parts = [game.passed, titleOf(game), game.dice.join(" "), total, game.headline, game.prompt, game.receipt, game.advice];
  return withDigits(parts.filter(Boolean).map((part) => part.replace(/[^.!?]$/, "$&.")).join(" "));
}

// Where the page is `touchable`, it also shows the menu or set-up if one is open, and the controls.
export function showTurn(touchable) {
  const { game, display } = box;
  const onPage = touchable && pageIsOpen();
  const entering = touchable && isEntering();
  document.body.classList.toggle("picturing", Boolean(onPage && display.picture));
  document.body.classList.toggle("on-page", onPage);
  $("turn").className = `felt ${onPage ? "" : game.phase}`;
  showKeeps($("keeps"), touchable && !computerToPlay(game));
  if (touchable) {
    showKeypad();
    showButtons();
  }
  document.body.classList.toggle("keying", !$("keypad").hidden);
  if (onPage) {
    $("keeps").hidden = true;
    return showPage($("face"));
  }
  const picture = game.phase === "question" && display && !display.page_open && display.picture;
  const { phase, title, dice, fixable, turn_total: total, headline, prompt, receipt, advice, buttons, answers, players, unfinished } = game;
  const shown = [phase, title, dice, markedPlaces(game), fixable, total, headline, prompt, receipt, advice, buttons, answers, players, unfinished];
  redraw($("face"), [shown, game.game_id, game.passed, game.repeatable, box.records, touchable, picture, entering && slots()], () => {
    if (entering) return entryFace(game);
    return phase === "won" ? winFace(game, touchable) : gameFace(game, touchable, picture);
  });
  rollOnShow = game.rolls;
  say("spoken", inWords(game));
}
