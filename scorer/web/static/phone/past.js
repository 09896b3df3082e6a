// Past games, records, and the story of one game.

import { chances, race } from "./charts.js";
import { fill, h, isolated, last, saveAs } from "../shared/common.js";
import { isOver, LEVELS } from "../play/computers.js";
import { action, attempt } from "../shared/editing.js";
import { box, fetchPaired, getPaired } from "../shared/link.js";
import { scoreList, smallDice, table, withDice } from "../shared/parts.js";
import { sheet } from "./sheet.js";
import { deleteGame, reopen, tidying } from "./tidying.js";
import { date, number, percent, tr } from "../shared/words.js";

const PAGE = 30; // games
const NOTICEABLE = 0.005; // of the chance to win; less would be shown as 0%
const card = (title, ...children) => h("section", { class: "card" }, h("h2", {}, title), children);
const sideways = (label, child) => h("div", { class: "sideways", tabindex: 0, role: "group", "aria-label": label }, child);
const tableCard = (title, heads, rows) => card(title, sideways(title, table(heads, rows)));
const isOnTable = (id) => box.game && box.game.game_id === id;

const resumeButton = (game) => !isOver(game) && !isOnTable(game.id) && h("button", { class: "if-owner", onclick: () => reopen(game) }, tr("Resume"));

function outcome({ id, winner, tied, drawn, scores, departed, columns }) {
  if (drawn) return tr("Nobody won");
  if (!winner) return isOnTable(id) ? tr("On the table") : tr("Unfinished");
  const name = isolated(winner);
  if (Object.keys(columns || { ...scores, ...departed }).length === 1) return tr("{name} played alone", { name });
  return tied.length > 0 ? tr("A tie; {name} got there first", { name }) : tr("{name} won", { name });
}

function entry(game) {
  return h("li", {},
    h("a", { href: `#games/${game.id}` },
      h("strong", {}, outcome(game)), " ", h("span", { class: "quiet" }, date(game.started)), scoreList(game.scores, game.departed)),
    resumeButton(game));
}

function download(label, href, file) {
  const onclick = (event) => {
    event.preventDefault();
    attempt(async () => saveAs(file, await fetchPaired(href)));
  };
  return h("a", { href, onclick }, label);
}

export async function pastGames() {
  const list = h("ul", { class: "games" });
  const more = h("button", { onclick: () => attempt(load) }, tr("Older games"));
  const everyone = new Set();
  let query = "";
  async function load() {
    const games = await getPaired(`/api/games${query}`);
    list.append(...games.map(entry));
    for (const game of games) for (const name in { ...game.scores, ...game.departed }) everyone.add(name);
    more.hidden = games.length < PAGE;
    if (!more.hidden) query = `?before=${last(games).id}`;
  }
  await load();
  const exports = h("p", { class: "row" },
    download(tr("Download for a spreadsheet (CSV)"), "/api/export.csv?excel", "farkle-games.csv"),
    download(tr("Download as JSON"), "/api/export.json", "farkle-games.json"));
  const statistics = h("div", { class: "stack" }, h("p", { role: "status" }, tr("Working it out…")));
  const count = (stats) => {
    for (const { name } of stats.players) everyone.add(name);
    return records(stats);
  };
  getPaired("/api/stats").then(count, (error) => h("p", { class: "alert" }, error.message)).then((cards) => fill(statistics, cards));
  const listed = card(tr("Past games"), list.children.length === 0 && h("p", {}, tr("No game has been played yet.")), list, more, exports);
  return [h("div", { class: "stack" }, listed, box.owner && card(tr("Tidy up and back up"), await ownersTools(everyone))), statistics];
}

// A damaged file of sheets must not take the other tools with it.
async function ownersTools(everyone) {
  const offered = await getPaired("/api/rules").catch(() => ({}));
  return tidying(everyone, Object.keys(offered).filter((key) => key.startsWith("saved:")).map((key) => offered[key].name));
}

function againstComputers(players) {
  const tally = (record) => (record ? tr("{wins} of {games}", record) : "–");
  const rows = players.filter((p) => Object.keys(p.against).length > 0)
    .map((p) => [h("bdi", {}, p.name), ...Object.keys(LEVELS).map((level) => tally(p.against[level]))]);
  return rows.length > 0 && tableCard(tr("Wins against the computer"), [tr("Player"), ...Object.values(LEVELS)], rows);
}

function playedAlone(players) {
  const rowsOf = (p) => p.alone.map(({ sheet, target, games, best }) => [h("bdi", {}, p.name), sheet, number(target), games, best || "–"]);
  const rows = [].concat(...players.map(rowsOf));
  return rows.length > 0 && tableCard(tr("Playing alone"), [tr("Player"), tr("Rules"), tr("Target"), tr("Games"), tr("Fewest turns")], rows);
}

function records({ players, dice, problems }) {
  const rows = players.map((p) => [h("bdi", {}, p.name), p.games, p.wins, number(p.best_turn), percent(p.farkles / (p.turns || 1))]);
  const heads = [tr("Player"), tr("Games"), tr("Wins"), tr("Best turn"), tr("Farkles")];
  const seen = dice.counts.map((count, n) => [smallDice([n + 1]), number(count)]);
  return [
    problems.length > 0 && card(tr("Left out of the records and exports"), problems.map((text) => h("p", { class: "banner" }, text))),
    tableCard(tr("Records"), heads, rows),
    againstComputers(players),
    playedAlone(players),
    card(tr("Are the dice fair?"), h("p", {}, dice.verdict), table([tr("Face"), tr("Times thrown")], seen)),
  ];
}

// Luck is summed over every roll, so it can pass 100% and would be read as a fault. Words cannot.
function luckInWords(luck) {
  if (luck > 0.35) return tr("Very lucky");
  if (luck > 0.1) return tr("Lucky");
  if (luck < -0.35) return tr("Very unlucky");
  return luck < -0.1 ? tr("Unlucky") : tr("Average");
}

function skillInWords(skill) {
  if (skill > -NOTICEABLE) return tr("Flawless");
  if (skill > -0.05) return tr("Sound");
  return skill > -0.15 ? tr("A few slips") : tr("Some costly slips");
}

function raceStory(game) {
  const { names, plays, turning_text: turning, exact } = game.story;
  const costliest = names.filter((name) => plays[name].cost >= NOTICEABLE).map((name) =>
    h("p", {}, h("b", {}, tr("This cost {name} {chance} of the chance to win.", { name: isolated(name), chance: percent(plays[name].cost) })), " ", withDice(plays[name].costliest)));
  const luck = names.map((name) => [h("bdi", {}, name), luckInWords(plays[name].luck), skillInWords(plays[name].skill)]);
  return [
    card(exact ? tr("Chance to win") : tr("Chance to win, roughly"), chances(game),
      turning && h("p", { class: "banner" }, h("b", {}, tr("The turning point")), h("br"), withDice(turning))),
    tableCard(tr("Luck and skill"), [tr("Player"), tr("The dice"), tr("The decisions")], luck),
    costliest.length > 0 && card(tr("Costliest decisions"), costliest),
  ];
}

function storyAlone({ alone }) {
  const sentences = alone.story.length > 0 ? alone.story : [tr("When this game is over, it is compared with the best play.")];
  return card(tr("Playing alone"), sentences.map((sentence, n) => h("p", { class: n === 0 && "banner" }, withDice(sentence))));
}

export async function story(id) {
  const game = await getPaired(`/api/games/${id}`);
  return [
    h("div", { class: "stack" }, game.alone ? storyAlone(game) : raceStory(game)),
    h("div", { class: "stack" },
      card(outcome(game),
        h("div", { class: "row if-owner" },
          resumeButton(game),
          isOver(game) && !isOnTable(game.id) && h("button", { onclick: () => reopen(game) }, tr("Reopen to correct")),
          action(tr("Delete this game"), () => deleteGame(game), { class: "grave" })),
        h("div", { class: "scroll", tabindex: 0, role: "group", "aria-label": tr("Scores by round") }, sheet(game))),
      card(tr("The race"), race(game))),
  ];
}
