// Line charts: the race, and the chances of winning.

import { h, last } from "../shared/common.js";
import { colourOf } from "../shared/parts.js";
import { number, percent, tr } from "../shared/words.js";

// Each of `lines` has a name, a colour and [x, y] points. `goal` is a level, and `moment` an x, to mark.
function chart(lines, { across, unit, levels, goal, moment, format, label }) {
  const points = [].concat(...lines.map((line) => line.points));
  const values = [...levels, ...points.map(([, value]) => value)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const steps = Math.max(across, ...points.map(([step]) => step));
  const x = (step) => 72 + (step * 340) / steps;
  const y = (value) => 172 - ((value - low) * 160) / (high - low);
  const grid = levels.map((value) => [
    h("line", { x1: 72, x2: 416, y1: y(value), y2: y(value), class: value === goal && "mark goal" }),
    h("text", { x: 66, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const axis = [
    h("text", { x: 66, y: 195, "text-anchor": "end" }, unit),
    ...[...new Set([Math.ceil(steps / 2), steps])].map((step) => h("text", { x: x(step), y: 195, "text-anchor": "middle" }, step)),
  ];
  const drawn = lines.filter((line) => line.points.length > 0).map(({ colour, points }) => [
    h("polyline", { class: colour, points: points.map(([step, value]) => `${x(step)},${y(value)}`).join(" ") }),
    h("circle", { class: colour, fill: "currentColor", r: 4, cx: x(last(points)[0]), cy: y(last(points)[1]) }),
  ]);
  const marker = moment != null && h("line", { class: "mark", x1: x(moment), x2: x(moment), y1: 8, y2: 176 });
  return [
    h("svg", { class: "chart", viewBox: "0 0 430 200", role: "img", "aria-label": label }, grid, axis, marker, drawn),
    h("p", { class: "row legend", "aria-hidden": "true" }, lines.map(({ name, colour }) => h("b", { class: colour }, "●\u00a0", h("bdi", {}, name)))),
  ];
}

export function race(game) {
  const line = ({ id, name }) => {
    const points = game.sheet.filter((line) => line.player === id).map((line) => [line.round, line.total]);
    const start = points.length > 0 ? [[points[0][0] - 1, 0]] : [];
    return { name, colour: colourOf(game, id), points: [...start, ...points] };
  };
  const goal = game.rules.rounds ? null : game.rules.target;
  const top = goal || Math.ceil(Math.max(1, ...game.sheet.map((line) => line.total)) / 1000) * 1000;
  const label = tr("Scores by round");
  const levels = [0, Math.round(top / 2), top];
  return chart(game.columns.map(line), { across: game.rules.rounds || 6, unit: tr("Round"), levels, goal, format: number, label });
}

export function chances(game) {
  const { names, spans, chances: rows, turning_point: moment } = game.story;
  const line = (name, column) => {
    const [from, until] = spans[column] || [0, -1];
    const points = rows.map((row, turn) => [turn, row[column]]).slice(from, until + 1);
    return { name, colour: colourOf(game, game.columns[column].id), points };
  };
  const label = tr("The chance to win after each turn");
  return chart(names.map(line), { across: 1, unit: tr("Turn"), levels: [0, 0.5, 1], moment, format: percent, label });
}
