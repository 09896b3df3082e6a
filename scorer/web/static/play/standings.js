// Everyone's score, and how far they are from the target.

import { $, h, redraw, say } from "../shared/common.js";
import { isOver, LEVELS, robot } from "./computers.js";
import { box } from "../shared/link.js";
import { named } from "../shared/names.js";
import { colourOf } from "../shared/parts.js";
import { number, tr } from "../shared/words.js";

function progress({ round, rules }) {
  if (rules.rounds) return tr("Round {round} of {rounds}", { round: Math.min(round, rules.rounds), rounds: rules.rounds });
  return tr("Round {round} · playing to {target}", { round, target: rules.target });
}

function noteOn(game, player) {
  if (game.players.length === 1) return "";
  if (isOver(game)) return player.name === game.winner ? tr("winner") : "";
  if (player.last_turn) return tr("last turn");
  return player.on_board ? LEVELS[player.computer] : tr("not on the board");
}

export function showStandings() {
  const { game } = box;
  const goal = game.rules.rounds ? Math.max(1, ...game.players.map((player) => player.score)) : game.rules.target;
  const place = (player) =>
    h("li", { class: colourOf(game, player.id), "aria-current": player.name === (isOver(game) ? game.winner : game.player) && "true" },
      h("bdi", { class: "fit" }, player.computer && robot(), named(player.name, game.players)),
      h("b", {}, number(player.score)),
      h("small", {}, noteOn(game, player)),
      h("i", { style: { width: `${100 * Math.min(Math.max(player.score / goal, 0), 1)}%` } }));
  const ranked = (a, b) => (b.name === game.winner) - (a.name === game.winner) || b.score - a.score;
  const players = game.winner ? [...game.players].sort(ranked) : game.players;
  $("standings").className = `of-${players.length} ${players.length > 4 ? "many" : "few"}`;
  redraw($("standings"), [players, game.player, game.winner, game.drawn, goal], () => players.map(place));
  say("progress", progress(game));
}
