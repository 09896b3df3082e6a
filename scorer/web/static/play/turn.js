// The felt: whose turn it is, the dice, and what the box says about them.

import { showButtons } from "./buttons.js";
import { $, h, isolated, last, redraw, say } from "../shared/common.js";
import { computerToPlay, rollsByItself } from "./computers.js";
import { fixDie, pickDieToFix } from "./corrections.js";
import { keepAfterTap, showKeeps, toggleDie } from "./keeps.js";
import { eraseFace, isEntering, showKeypad, slots } from "./keypad.js";
import { box } from "../shared/link.js";
import { pageIsOpen, showPage } from "./menu.js";
import { die, withDice, withDigits } from "../shared/parts.js";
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

// A tap keeps a die or puts it back. Where that leaves no legal keep, it offers to correct the die.
function dieOnShow(game, face, n, touchable) {
  const marked = game.marked.includes(n);
  const unmarked = game.phase === "keeps" && "spare";
  const drawn = die(face, marked ? (game.phase === "question" ? "doubted" : "marked") : unmarked);
  if (touchable && !computerToPlay(game) && keepAfterTap(game.keeps, face, !marked)) {
    const label = tr("Keep the {face}", { face });
    return h("button", { id: `die-${n}`, "aria-label": label, "aria-pressed": `${marked}`, onclick: () => toggleDie(face, !marked) }, drawn);
  }
  if (!touchable || !mayFix(game)) return h("span", {}, drawn);
  return h("button", { id: `die-${n}`, "aria-label": tr("Correct the {face}", { face }), onclick: () => fixDie(face) }, drawn);
}

// A page with no buttons of its own shows what those on the box would answer.
const answers = ({ roll, bank }) =>
  h("div", { class: "answers" }, h("p", { class: "roll fit" }, withDice(roll)), h("p", { class: "bank fit" }, withDice(bank)));

function gameFace(game, touchable, picture) {
  const landing = rollOnShow !== null && rollOnShow !== game.rolls;
  const asking = game.phase === "question";
  const aside = [game.receipt, game.advice].filter(Boolean).join(" · ");
  const fix = touchable && game.dice.length > 0 && mayFix(game) && h("button", { id: "fix", onclick: pickDieToFix }, tr("Wrong die?"));
  return h("div", { class: `face ${game.phase}` },
    who(titleOf(game), game.turn_total),
    game.dice.length > 0 && h("div", { class: landing ? "dice landing" : "dice" }, game.dice.map((face, n) => dieOnShow(game, face, n, touchable))),
    h("div", { class: "talk" },
      picture && h("img", { src: picture, alt: tr("The die in doubt, as the camera sees it") }),
      h("div", { class: "lines" }, line("headline", game.headline), line("message", game.prompt), line("aside", aside)),
      !asking && fix),
    asking && (touchable ? fix : answers(game.buttons)));
}

function entryFace(game) {
  const slot = (face, n) =>
    (face ? h("button", { "aria-label": tr("Erase the {face}", { face }), onclick: () => eraseFace(n) }, die(face)) : h("span", {}, die(0)));
  const isReady = game.phase === "ready";
  return h("div", { class: `face entering ${game.phase === "keeps" ? "" : "ready"}` },
    who(game.player, game.phase === "keeps" ? game.turn_total : 0),
    h("div", { class: "dice" }, slots().map(slot)),
    h("div", { class: "talk" },
      h("div", { class: "lines" }, line("headline", game.headline), isReady && [line("message", game.prompt), line("aside", game.receipt)])));
}

// Strewn down both sides, clear of the words.
function flake(_, n) {
  const style = { [n % 2 ? "left" : "right"]: `${2 + ((n * 7) % 17)}%`, top: `${3 + n * 3}%`, transform: `rotate(${n * 50}deg)` };
  return h("i", { class: `p${n % 7}`, style });
}

function winFace(game, touchable) {
  const { score } = game.players.find((player) => player.name === game.winner);
  const story = game.game_id && location.pathname !== "/tv" && h("a", { id: "story", href: `/scores#games/${game.game_id}` }, tr("The story of this game"));
  return h("div", { class: "face won" },
    h("div", { class: "confetti" }, Array.from({ length: CONFETTI }, flake)),
    h("svg", { class: "cup", viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: CUP }), h("path", { d: CUP_HANDLES, class: "handles" })),
    h("h2", { class: "fit" }, h("bdi", {}, game.title)),
    h("b", {}, number(score)),
    game.dice.length > 0 && h("div", { class: "dice" }, game.dice.map((face, n) => dieOnShow(game, face, n, touchable))),
    line("aside", [game.prompt, game.receipt].filter(Boolean).join(" · ")),
    story);
}

function inWords(game) {
  const total = game.turn_total > 0 && `${tr("Turn total")} ${number(game.turn_total)}`;
  const parts = [titleOf(game), game.dice.join(" "), total, game.headline, game.prompt, game.receipt, game.advice];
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
  const { phase, title, dice, marked, fixable, turn_total: total, headline, prompt, receipt, advice, buttons, players } = game;
  const shown = [phase, title, dice, marked, fixable, total, headline, prompt, receipt, advice, buttons, players, game.game_id];
  redraw($("face"), [shown, touchable, picture, entering && slots()], () => {
    if (entering) return entryFace(game);
    return phase === "won" ? winFace(game, touchable) : gameFace(game, touchable, picture);
  });
  rollOnShow = game.rolls;
  say("spoken", inWords(game));
}
