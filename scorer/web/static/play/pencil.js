// What a pencil can do: write down a whole turn, skip a player, or strike out a throw.

import { h, isolated } from "../shared/common.js";
import { close, dialog } from "../shared/dialog.js";
import { action, confirm, editing, firstField, form, mainButton } from "../shared/editing.js";
import { box } from "../shared/link.js";
import { tr } from "../shared/words.js";

function editingTurn() {
  return editing({
    subject: (game) => [game.player_id, game.round, game.sheet.length],
    changed: () => tr("That turn has ended meanwhile."),
    mayRetry: () => false,
  });
}

export function writeTurn() {
  const send = editingTurn();
  const write = (values) => send("enter-turn", values).then(close);
  dialog(tr("{name}, round {round}", { name: isolated(box.game.player), round: box.game.round }),
    form(write,
      firstField(tr("Points"), { name: "points", inputmode: "numeric", required: "" }),
      h("div", { class: "row" }, mainButton(tr("Write it down")), action(tr("It was a farkle"), () => write({ farkle: true })))));
}

export function skip() {
  const [send, name] = [editingTurn(), isolated(box.game.player)];
  confirm(tr("Skip {name}?", { name }), tr("They miss this turn. It does not count as a farkle."), tr("Skip {name}", { name }), () => send("skip"));
}
