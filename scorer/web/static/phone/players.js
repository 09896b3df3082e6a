// Who is playing and where they sit, and what they are playing to.

import { h, isolated, redraw } from "../shared/common.js";
import { close, dialog } from "../shared/dialog.js";
import { action, confirm, editing, field, firstField, form, keepCurrent, mainButton } from "../shared/editing.js";
import { box } from "../shared/link.js";
import { number, tr } from "../shared/words.js";

const NAME = { name: "name", maxlength: 24, required: "", autocapitalize: "words" };

// Edits to one player follow their identity, whatever they have been renamed to.
function editingPlayer(id) {
  const nameIn = (game) => (game.players.find((player) => player.id === id) || {}).name;
  const changed = (game) => (nameIn(game) ? tr("That player is now called {name}.", { name: nameIn(game) }) : tr("That player has left."));
  const send = editing({ subject: nameIn, mayRetry: nameIn, changed });
  return (change, values) => send(change, { name: nameIn(box.game), ...values });
}

function rename(player) {
  const send = editingPlayer(player.id);
  const submit = ({ name }) => send("rename", { to: name }).then(players);
  dialog(tr("Rename {name}", { name: isolated(player.name) }),
    form(submit, firstField(tr("New name"), { ...NAME, value: player.name }), mainButton(tr("Rename"))));
}

function leave(player) {
  const [send, name] = [editingPlayer(player.id), isolated(player.name)];
  confirm(tr("Is {name} leaving?", { name }), tr("Their turns stay on the sheet."), tr("{name} leaves", { name }), () => send("leave"));
}

function seat(player, place, all) {
  const { id, name } = player;
  const move = (sign, by, label) =>
    action(sign, () => editingPlayer(id)("reseat", { seat: place + by }), { id: `move-${id}-${by}`, "aria-label": label, disabled: !all[place + by] && "" });
  return h("li", {},
    h("button", { class: "name", "aria-label": tr("Rename {name}", { name }), onclick: () => rename(player) }, h("bdi", {}, name)),
    move("▲", -1, tr("Move {name} up", { name })),
    move("▼", 1, tr("Move {name} down", { name })),
    h("button", { "aria-label": tr("{name} leaves", { name }), onclick: () => leave(player) }, "✕"));
}

export function players() {
  const seats = h("ol", { class: "seats" });
  const seated = () => box.game.players.map(({ id, name }) => ({ id, name }));
  keepCurrent(seats, () => redraw(seats, seated(), () => seated().map(seat)));
  const send = editing();
  const join = form((values) => send("join", values).then(() => join.reset()), field(tr("Newcomer"), NAME), mainButton(tr("Join the game")));
  dialog(tr("Players"), h("p", { class: "quiet" }, tr("In order of play. Tap a name to change it.")), seats, join);
}

export function changeTarget() {
  const send = editing({
    subject: (game) => game.rules.target,
    changed: (game) => tr("The target has just been changed to {target}. Try again to replace it.", { target: game.rules.target }),
  });
  dialog(tr("Change the target"),
    form((values) => send("target", values).then(close),
      h("p", { class: "quiet" }, tr("Everyone keeps their score.")),
      firstField(tr("Target"), { name: "target", value: number(box.game.rules.target), inputmode: "numeric", required: "" }),
      mainButton(tr("Play to this score"))));
}
