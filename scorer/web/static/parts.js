// Dice, tables, the score sheet and charts.

import { h, number } from "./common.js";

const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(face, marked) {
  const pips = PIPS[face].map((n) => h("circle", { cx: 3 + (n % 3) * 3, cy: 3 + Math.floor(n / 3) * 3, r: 1.1 }));
  const attributes = { viewBox: "0 0 12 12", class: `die ${marked ? "marked" : ""}`, role: "img", "aria-label": face };
  return h("svg", attributes, h("rect", { x: 0.3, y: 0.3, width: 11.4, height: 11.4, rx: 2 }), pips);
}

export function table(heads, rows, chosen = -1) {
  const row = ([first, ...rest], n) =>
    h("tr", { class: n === chosen && "chosen", "aria-current": n === chosen && "true" },
      h("td", {}, first), rest.map((cell) => h("td", {}, cell)));
  return h("table", {},
    h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, rows.map(row)));
}

const linesOf = (game, player) => game.sheet.filter((line) => line.name === player.name);

// The newest round is at the top. With `correct`, each turn is a button.
export function sheet(game, correct) {
  const columns = game.players.map((player) => linesOf(game, player));
  const head = (player, seat) => {
    const playing = player.name === (game.winner ?? game.player);
    const notes = [
      playing && (game.winner ? "winner" : "to play"),
      !player.on_board && "not on the board",
      player.last_turn && !game.winner && "last turn to come",
    ];
    return h("th", { scope: "col", class: `p${seat} ${playing ? "current" : ""}` },
      h("bdi", {}, player.name), h("b", {}, number(player.score)), h("small", {}, notes.filter(Boolean).join(", ")));
  };
  const cell = (line) => {
    if (!line) return h("td");
    const gain = `${line.points < 0 ? "" : "+"}${number(line.points)}`;
    const text = line.farkle ? `farkle${line.points ? ` ${gain}` : ""}` : gain + (line.corrected ? " corrected" : "");
    const content = [h("small", { class: line.farkle && "farkle" }, text), " ", number(line.total)];
    const editable = correct && line.turn !== null;
    return h("td", {}, editable ? h("button", { id: `turn-${line.turn}`, onclick: () => correct(line) }, content) : content);
  };
  const rounds = [...Array(Math.max(...columns.map((lines) => lines.length))).keys()].reverse();
  return h("div", { class: "scroll", tabindex: 0, id: "sheet-scroll", role: "group", "aria-label": "Scores by round" },
    h("table", { class: "sheet" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, h("span", { class: "unseen" }, "Round")), game.players.map(head))),
      h("tbody", {}, rounds.map((n) => h("tr", {}, h("th", { scope: "row" }, n + 1), columns.map((lines) => cell(lines[n])))))));
}

export function race(game) {
  const series = game.players.map((player) => [0, ...linesOf(game, player).map((line) => line.total)]);
  const label = `Scores by round. ${game.players.map((p) => `${p.name} has ${p.score}`).join(", ")}.`;
  const goal = game.to_beat ?? game.rules.target;
  return chart(game.players.map((p) => p.name), series, { top: goal, format: number, label, across: 5 });
}

export function chart(names, series, { top, format, label, mark, across = 1 }) {
  const values = series.flat();
  const [low, high] = [Math.min(0, ...values), Math.max(top, ...values)];
  const steps = Math.max(across, ...series.map((points) => points.length - 1));
  const x = (n) => 56 + (n * 450) / steps;
  const y = (value) => 188 - ((value - low) * 176) / (high - low);
  const grid = [0, top / 2, top].map((value) => [
    h("line", { x1: 56, x2: 510, y1: y(value), y2: y(value), class: value === top && "mark" }),
    h("text", { x: 50, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const lines = series.map((points, seat) => [
    h("polyline", { class: `p${seat}`, points: points.map((value, n) => `${x(n)},${y(value)}`).join(" ") }),
    h("circle", { class: `p${seat}`, fill: "currentColor", r: 5, cx: x(points.length - 1), cy: y(points.at(-1) ?? 0) }),
  ]);
  const marker = mark != null && h("line", { class: "mark", x1: x(mark), x2: x(mark), y1: 8, y2: 192 });
  return [
    h("svg", { class: "chart", viewBox: "0 0 520 200", role: "img", "aria-label": label }, grid, marker, lines),
    h("p", { class: "row", "aria-hidden": "true" }, names.map((name, seat) => h("b", { class: `p${seat}` }, "● ", h("bdi", {}, name)))),
  ];
}
