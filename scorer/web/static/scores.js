// The live score sheet.

import { $, fill, h, listen, number, percent, say } from "./common.js";
import * as controls from "./controls.js";
import { die, race, sheet, table } from "./parts.js";
import { showGames, showStory } from "./past.js";

let game;

function turn(paired) {
  const dice = game.dice.map((face, n) => {
    const drawn = die(face, game.marked.includes(n));
    const button = { id: `die-${n}`, "aria-label": `Correct the ${face}`, onclick: () => controls.fixDie(game, face) };
    return paired && game.fixable ? h("button", button, drawn) : h("span", {}, drawn);
  });
  const odds = game.keeps.some((keep) => keep.risk !== null);
  const keeps = game.keeps.map((keep) => [
    keep.dice.join("\u00a0") + (keep.starred ? " ★" : ""),
    number(keep.points),
    keep.dice.length === game.dice.length ? "hot dice" : keep.next,
    ...(odds ? [percent(keep.risk), number(keep.expected)] : []),
  ]);
  const left = game.players.filter((player) => player.last_turn).map((player) => player.name);
  const title = game.phase === "farkle" ? `${game.title} farkled` : game.title;
  const answers = game.phase === "question" ? ` At the box, Roll: ${game.buttons.roll}. Bank: ${game.buttons.bank}.` : "";
  say("spoken", [title, game.dice.join(" "), game.turn_total || "", game.text + answers, game.advice].filter(Boolean).join(". "));
  return [
    h("div", { class: "turn" }, h("h2", {}, title), game.turn_total > 0 && h("b", {}, h("span", { class: "unseen" }, "Turn total "), number(game.turn_total))),
    h("div", { class: "dice" }, dice),
    !game.text.startsWith("Last turn") && h("p", {}, game.text + answers),
    h("p", { class: "banner" }, left.length > 0 && `Final round: beat ${number(game.to_beat)}. Still to play: ${left.join(", ")}.`),
    h("p", { class: "banner" }, game.advice),
    keeps.length > 0 && table(["Keep", "Points", "Dice left", ...(odds ? ["Farkle", "Expect"] : [])], keeps, game.keeps.findIndex((keep) => keep.selected)),
    game.winner && game.game_id && h("a", { href: `#games/${game.game_id}` }, "The story of this game"),
  ];
}

function render() {
  if (!game) return;
  const paired = Boolean(controls.pairing.secret);
  say("alert", game.warning);
  fill($("turn"), turn(paired));
  fill($("sheet"), sheet(game, paired && ((line) => controls.correctTurn(game, line))));
  fill($("race"), h("h2", {}, `The race to ${number(game.rules.target)}`), race(game));
  fill($("rules"), table([game.rules.name, "Value"], game.rule_sheet));
  $("unpaired").hidden = paired;
  $("controls").hidden = !paired;
  $("undo").disabled = !game.undo;
}

// The part after # is a page, or else the pairing secret, which browsers never send to a server.
async function route() {
  const [page, id] = location.hash.slice(1).split("/");
  const past = page === "games";
  if (page && !past) {
    history.replaceState(null, "", location.pathname);
    controls.pair(page);
  }
  $("live").hidden = past;
  $("past").hidden = !past;
  $("to-live").setAttribute("aria-current", past ? "false" : "page");
  $("to-games").setAttribute("aria-current", past ? "page" : "false");
  if (!past) return;
  fill($("past"), h("p", { role: "status" }, "Working it out…"));
  await (id ? showStory(id) : showGames()).catch((error) => fill($("past"), h("p", { class: "alert", role: "alert" }, error.message)));
}

$("undo").onclick = () => controls.undo(game);
$("players").onclick = () => controls.players(game);
$("new-game").onclick = () => controls.newGame(game);
$("camera").onclick = controls.camera;
controls.pairing.onchange = render;
addEventListener("hashchange", route);
controls.pair();
route();
listen("/api/events", (latest) => {
  game = latest;
  render();
});
