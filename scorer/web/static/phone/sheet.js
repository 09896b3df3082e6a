// The score sheet: a column for everyone who has played, and a row for each round, the newest on top.

import { h } from "../shared/common.js";
import { named } from "../shared/names.js";
import { colourOf, signOf, withDice } from "../shared/parts.js";
import { number, tr } from "../shared/words.js";

const IN_VIEW = 4; // columns on a phone. With more, the last is cut in half, to show that others are a swipe away

function worth(line) {
  const gain = `${line.points < 0 ? "−" : "+"}${number(Math.abs(line.points))}`;
  if (line.winning_roll) return withDice(tr("won with {dice}", { dice: line.winning_roll.map(signOf).join("") }));
  if (line.skipped) return tr("skipped");
  if (line.overshot) return tr("went over");
  if (!line.farkle) return gain;
  return line.points ? `${tr("farkle")} ${gain}` : tr("farkle");
}

// With `correct`, each turn is a button.
export function sheet(game, correct) {
  const head = (column) =>
    h("th", { scope: "col", class: `${colourOf(game, column.id)} ${column.left ? "left" : ""}` },
      h("bdi", { class: "fit" }, named(column.name, game.columns)), column.left && h("small", {}, tr("has left")), h("b", {}, number(column.score)));
  const entry = (line) => {
    const content = [
      h("small", { class: line.farkle && "farkle" }, worth(line)), " ",
      line.corrected && [h("small", {}, tr("corrected")), " "],
      h("span", { class: "total" }, number(line.total)),
    ];
    if (!correct || line.turn === null) return h("div", {}, content);
    return h("button", { id: `turn-${line.turn}`, onclick: () => correct(line) }, content);
  };
  const rounds = [...new Set(game.sheet.map((line) => line.round))].sort((a, b) => b - a);
  const row = (round) =>
    h("tr", {}, h("th", { scope: "row" }, round),
      game.columns.map((column) => h("td", {}, game.sheet.filter((line) => line.round === round && line.player === column.id).map(entry))));
  const drawn = h("table", { class: "sheet" },
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("span", { class: "unseen" }, tr("Round"))), game.columns.map(head))),
    h("tbody", {}, rounds.map(row)));
  drawn.style.setProperty("--screens", game.columns.length > IN_VIEW ? game.columns.length / (IN_VIEW - 0.5) : 1);
  const swipe = game.columns.length > IN_VIEW && h("p", { class: "swipe quiet" }, tr("Swipe sideways for the other players"), " →");
  return [swipe, drawn, rounds.length === 0 && h("p", { class: "quiet" }, tr("Each turn appears here when it ends."))];
}
