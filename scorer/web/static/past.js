// Past games, records, and the story of one game.

import { $, fill, h, json, number, percent } from "./common.js";
import { chart, race, sheet, table } from "./parts.js";

const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), children);
const signed = (share) => `${share < 0 ? "−" : "+"}${Math.abs(share * 100).toFixed(1)}`;

function entry(game) {
  const scores = Object.entries(game.scores).map(([name, score]) => `${name} ${number(score)}`).join(", ");
  const day = new Date(game.started * 1000).toLocaleDateString();
  return h("li", {}, h("a", { href: `#games/${game.id}` }, `${game.winner ? `${game.winner} won` : "Unfinished"}: ${scores} `, h("span", { class: "quiet" }, day)));
}

export async function showGames() {
  const list = h("ul", { class: "games" });
  let oldest;
  const more = h("button", { onclick: () => load(`?before=${oldest}`) }, "Older games");
  async function load(query) {
    const games = await json(`/api/games${query}`);
    list.append(...games.map(entry));
    oldest = games.at(-1)?.id;
    more.hidden = games.length < 30;
  }
  const [{ players, dice }] = await Promise.all([json("/api/stats"), load("")]);
  const records = players.map((p) => [p.name, p.games, p.wins, number(p.best_turn), percent(p.farkles / (p.turns || 1))]);
  const exports = h("p", { class: "row" }, "Export:", h("a", { href: "/api/export.csv" }, "CSV"), h("a", { href: "/api/export.json" }, "JSON"));
  fill($("past"),
    card("Past games", !list.children.length && h("p", {}, "None yet."), list, more, exports),
    h("div", { class: "stack" },
      card("Records", table(["Player", "Games", "Wins", "Best turn", "Farkles"], records)),
      card("Are the dice fair?", h("p", {}, dice.verdict), table(["Face", 1, 2, 3, 4, 5, 6], [["Seen", ...dice.counts.map(number)]]))));
}

export async function showStory(id) {
  const game = await json(`/api/games/${id}`);
  const { names, chances, plays, turning_point: mark, turning_text: turning, exact } = game.story;
  const series = names.map((_, seat) => chances.map((row) => row[seat]));
  const costliest = names.filter((name) => plays[name].costliest).map((name) =>
    h("p", {}, h("b", {}, `${name} (${signed(-plays[name].cost)}): `), plays[name].costliest));
  fill($("past"),
    h("div", { class: "stack" },
      card(`Chance to win${exact ? "" : " (approximate)"}`,
        chart(names, series, { top: 1, format: percent, mark, label: `Chance to win after each turn. ${turning}` }),
        turning && h("p", { class: "banner" }, `Turning point. ${turning}`)),
      card("Luck and skill",
        table(["Player", "Luck", "Skill"], names.map((name) => [name, signed(plays[name].luck), signed(plays[name].skill)])),
        h("p", { class: "quiet" }, "In percentage points of the chance to win. Perfect play has skill 0.")),
      costliest.length > 0 && card("Costliest decisions", costliest)),
    h("div", { class: "stack" }, card(game.winner ? `${game.winner} won` : "Unfinished", sheet(game)), card("The race", race(game))));
}
