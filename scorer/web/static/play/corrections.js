// Putting the game right: undo and redo, a misread die, a past turn.

import { h, isolated } from "../shared/common.js";
import { computerToPlay } from "./computers.js";
import { close, dialog } from "../shared/dialog.js";
import { action, confirm, editing, firstField, form, mainButton } from "../shared/editing.js";
import { box } from "../shared/link.js";
import { die, FACES, signOf, withDice, withDigits } from "../shared/parts.js";
import { tr } from "../shared/words.js";

// An undo goes back to the last thing that a person did, however far a computer has played on.
function takeStep(step, question, label) {
  const playsOn = computerToPlay(box.game);
  const send = editing({
    subject: (game) => [game[step], playsOn || [game.rolls, game.sheet.length]],
    changed: (game) => withDigits(tr("The game has moved on. The step would now be: {step}", { step: game[step] || tr("none") })),
  });
  confirm(question, withDice(box.game[step]), label, () => send(step));
}

export const undo = () => takeStep("undo", tr("Take this back?"), tr("Undo"));
export const redo = () => takeStep("redo", tr("Put this back?"), tr("Redo"));

function editingDice() {
  return editing({
    subject: (game) => [game.rolls, game.dice, game.fixable],
    changed: () => tr("Those dice are no longer the roll on the table."),
    mayRetry: () => false,
  });
}

// Dice that are being asked about are not in the game yet, so the whole roll is entered afresh.
function askForFace(wrong, send, { phase, dice }) {
  const withFace = (right) => dice.map((face, n) => (n === dice.indexOf(wrong) ? right : face));
  const fix = (right) => (phase === "question" ? send("enter-roll", { faces: withFace(right) }) : send("fix-die", { wrong, right }));
  const choice = (right) => action(die(right), () => fix(right).then(close));
  dialog(withDice(tr("What does the {face} really show?", { face: signOf(wrong) })),
    h("div", { class: "dice" }, FACES.filter((face) => face !== wrong).map(choice)));
}

export const fixDie = (wrong) => askForFace(wrong, editingDice(), box.game);

export function pickDieToFix() {
  const [send, game] = [editingDice(), box.game];
  dialog(tr("Which die is wrong?"),
    h("div", { class: "dice" }, game.dice.map((face) => h("button", { onclick: () => askForFace(face, send, game) }, die(face)))));
}

export function correctTurn({ turn, round, player, name, points, farkle }) {
  const lineIn = (game) => game.sheet.find((line) => line.turn === turn && line.player === player);
  const worth = (line) => (line.farkle ? "farkle" : line.points);
  const send = editing({
    subject: (game) => lineIn(game) && worth(lineIn(game)),
    mayRetry: lineIn,
    changed(game) {
      const line = lineIn(game);
      if (!line) return tr("That turn has been undone.");
      if (line.farkle) return tr("That turn has been changed to a farkle. Try again to replace it.");
      return tr("That turn has been changed to {points}. Try again to replace it.", { points: line.points });
    },
  });
  const correct = (values) => send("correct-turn", { turn, ...values }).then(close);
  dialog(tr("{name}, round {round}", { name: isolated(name), round }),
    form((values) => correct(farkle && !values.points.trim() ? { farkle } : values),
      firstField(tr("Points"), { name: "points", value: farkle ? "" : points, inputmode: "numeric", placeholder: farkle && tr("farkle") }),
      h("div", { class: "row" }, mainButton(tr("Correct this turn")), action(tr("It was a farkle"), () => correct({ farkle: true })))));
}
