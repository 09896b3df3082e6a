// What a paired phone can do. A change names the revision it was made against, so a stale one is refused.

import { $, dialog, h, json, number, request, say } from "./common.js";
import { die } from "./parts.js";

export const pairing = { secret: null, onchange() {} };

export async function pair(offered) {
  const secret = offered ?? localStorage.getItem("secret");
  if (!secret) return;
  try {
    await request("/api/paired", secret);
    localStorage.setItem("secret", secret);
    pairing.secret = secret;
    pairing.onchange();
  } catch (error) {
    if (offered) dialog("Not paired", h("p", {}, error.message));
  }
}

function failed(error) {
  if (error.status === 401) {
    pairing.secret = null;
    pairing.onchange();
  }
  say("problem", error.message);
}

function change(game, name, values) {
  return request(`/api/${name}`, pairing.secret, { revision: game.revision, ...values })
    .then(() => $("dialog").close(), failed);
}

function form(button, submit, ...fields) {
  const onsubmit = (event) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.target)));
  };
  return h("form", { onsubmit }, fields, h("button", { class: "main" }, button));
}

const field = (label, attributes) => h("label", {}, label, h("input", attributes));

export function undo(game) {
  dialog(`Undo ${game.undo}?`, form("Undo", () => change(game, "undo")));
}

export function fixDie(game, wrong) {
  const choice = (right) => h("button", { onclick: () => change(game, "fix-die", { wrong, right }) }, die(right));
  dialog(`The ${wrong} is really a…`, h("div", { class: "dice" }, [1, 2, 3, 4, 5, 6].filter((f) => f !== wrong).map(choice)));
}

export function correctTurn(game, line) {
  dialog(`Correct ${line.name}'s ${number(line.points)}`,
    form("Correct", ({ points }) => change(game, "correct-turn", { turn: line.turn, points }),
      field("Points", { name: "points", value: line.points, inputmode: "numeric", required: "" })));
}

export function players(game) {
  const who = () => h("label", {}, "Player", h("select", { name: "name" }, game.players.map((p) => h("option", { value: p.name }, p.name))));
  const name = (label, key) => field(label, { name: key, maxlength: 24, required: "", autocomplete: "off" });
  dialog("Players",
    form("Rename", (values) => change(game, "rename", values), who(), name("New name", "to")), h("hr"),
    form("Join", (values) => change(game, "join", values), name("Newcomer", "name")), h("hr"),
    form("Leave", (values) => change(game, "leave", values), who()));
}

const NUMBERS = { target: "Target", entry: "First bank at least", farkle_penalty: "Third farkle costs" };
const SWITCHES = { final_round: "Final round", piggyback: "Piggyback", six_of_a_kind_wins: "Six of a kind wins" };

export async function newGame(game) {
  const sheets = await json("/api/rules");
  const show = (rules) => {
    for (const key in NUMBERS) fields.elements[key].value = rules[key];
    for (const key in SWITCHES) fields.elements[key].checked = rules[key];
  };
  const start = ({ names, ...rules }) => {
    for (const key in SWITCHES) rules[key] = key in rules;
    change(game, "new-game", { players: names.split("\n").filter((name) => name.trim()), rules });
  };
  const option = ([key, rules]) => h("option", { value: key, selected: rules.name === game.rules.name && "" }, rules.name);
  const fields = form("Start", start,
    h("label", {}, "Players, one a line", h("textarea", { name: "names", rows: 4 }, game.players.map((p) => p.name).join("\n"))),
    h("label", {}, "Sheet", h("select", { name: "preset", onchange: (e) => show(sheets[e.target.value]) }, Object.entries(sheets).map(option))),
    Object.entries(NUMBERS).map(([name, label]) => field(label, { name, inputmode: "numeric" })),
    Object.entries(SWITCHES).map(([name, label]) => field(label, { name, type: "checkbox" })));
  show(game.rules);
  dialog("New game", fields);
}

export async function camera() {
  const picture = h("img", { alt: "The camera's view, with the tray outlined" });
  dialog("Camera", picture);
  while ($("dialog").open && picture.isConnected && pairing.secret) {
    await request("/api/camera.jpg", pairing.secret).then(async (response) => {
      const old = picture.src;
      picture.src = URL.createObjectURL(await response.blob());
      URL.revokeObjectURL(old);
    }, failed);
    await new Promise((wake) => setTimeout(wake, 500));
  }
}
