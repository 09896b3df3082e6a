// Dice, plain tables and the players' colours.

import { h } from "./common.js";
import { number, tr } from "./words.js";

export const FACES = [1, 2, 3, 4, 5, 6];
const PIPS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

// A face of 0 is a blank die. `look` is a class, such as "marked".
export function die(face, look = "") {
  const pips = PIPS[face].map((n) => h("circle", { cx: 3.1 + (n % 3) * 2.9, cy: 3.1 + Math.floor(n / 3) * 2.9, r: face === 1 ? 1.5 : 1.15 }));
  const attributes = { viewBox: "0 0 12 12", class: `die ${face ? "" : "blank"} ${look || ""}`, role: "img", "aria-label": face || tr("blank") };
  return h("svg", attributes, h("rect", { x: 0.3, y: 0.3, width: 11.4, height: 11.4, rx: 2.3 }), pips);
}

export const smallDice = (faces) => h("span", { class: "small-dice" }, faces.map((face) => die(face)));

// The box writes faces as the signs from U+2680 to U+2685, which few fonts draw well.
const SIGNS = "\u2680\u2681\u2682\u2683\u2684\u2685";
const faceOf = (sign) => SIGNS.indexOf(sign) + 1;
export const signOf = (face) => SIGNS[face - 1];
export const withDigits = (text) => text.replace(/[\u2680-\u2685]/g, (sign) => ` ${faceOf(sign)} `);
export const withDice = (text) =>
  text.split(/([\u2680-\u2685](?:\s?[\u2680-\u2685])*)/).map((part, n) => (n % 2 ? smallDice([...part].map(faceOf).filter(Boolean)) : part));

export function table(heads, rows) {
  return h("table", {},
    h("thead", {}, h("tr", {}, heads.map((head) => h("th", { scope: "col" }, head)))),
    h("tbody", {}, rows.map((cells) => h("tr", {}, cells.map((cell) => h("td", {}, cell))))));
}

const scoreOf = ([name, score]) => [h("span", { class: "score" }, h("bdi", {}, name), " ", h("b", {}, number(score))), " "];

export const scoreList = (scores, departed = {}) =>
  h("span", { class: "scores" }, Object.entries(scores).map(scoreOf), Object.entries(departed).map((each) => h("i", { title: tr("has left") }, scoreOf(each))));

const COLOURS = 8;

// A colour goes with the player, not the seat. Past eight, newcomers take those of players who left.
export function colourOf({ columns }, id) {
  const seated = columns.filter((column) => !column.left).map((column) => column.id);
  const free = [...Array(COLOURS).keys()].filter((colour) => !seated.includes(colour));
  const late = seated.filter((other) => other >= COLOURS).sort((a, b) => a - b);
  return `p${late.includes(id) ? free[late.indexOf(id)] : id % COLOURS}`;
}
