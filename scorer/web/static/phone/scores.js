// The phone page.

import { camera } from "../welcome/camera.js";
import { race } from "./charts.js";
import { $, fill, fitText, h, redraw } from "../shared/common.js";
import { isOver } from "../play/computers.js";
import { correctTurn, redo } from "../play/corrections.js";
import { attempt } from "../shared/editing.js";
import { beginEntry } from "../play/keypad.js";
import { box, connect, news, nextChange, offerIfServed, pairFromAddress } from "../shared/link.js";
import { table, withDice } from "../shared/parts.js";
import { pastGames, story } from "./past.js";
import { writeTurn } from "../play/pencil.js";
import { startPlay } from "../play/play.js";
import { changeTarget, players } from "./players.js";
import { report } from "./report.js";
import { sheet } from "./sheet.js";
import { wifi } from "./network.js";
import { tr } from "../shared/words.js";

function enterRoll() {
  beginEntry();
  scrollTo(0, 0);
}

const CONTROLS = {
  redo, players, camera,
  "enter-roll": enterRoll,
  "write-turn": writeTurn,
  "change-target": changeTarget,
  report: () => attempt(report),
  wifi: () => attempt(wifi),
};

function render() {
  const { game, display, paired, quiet } = box;
  if (!game) return;
  const rules = game.rule_sheet.map((row) => row.map((cell) => withDice(`${cell}`)));
  redraw($("sheet"), [game.sheet, game.columns, paired], () => sheet(game, paired && correctTurn));
  redraw($("race"), [game.sheet, game.columns, game.rules], () => race(game));
  redraw($("rules"), [game.sheet_title, game.rule_sheet], () => table([game.sheet_title, tr("Value")], rules));
  const pointless = { redo: !game.redo, "enter-roll": isOver(game), "write-turn": isOver(game), "change-target": game.rules.rounds > 0 };
  for (const id in CONTROLS) $(id).disabled = quiet || Boolean(pointless[id]);
  $("camera").hidden = $("report").hidden = !(box.owner && display.tray);
  fitText();
}

// The part after # is a page, or else the pairing secret.
const pageAsked = () => location.hash.slice(1).split("/");
let pastShown = null;

// Past games are read again when the game on the table has changed what they would say.
async function showPast() {
  const [page, id] = pageAsked();
  const subject = () => JSON.stringify([location.hash, box.records, box.owner, box.game && [box.game.game_id, box.game.columns, box.game.sheet.length, box.game.winner]]);
  if (page !== "games" || pastShown === subject()) return;
  const mine = (pastShown = subject());
  const content = await (id ? story(id) : pastGames()).catch((error) => h("p", { class: "alert", role: "alert" }, error.message));
  if (pastShown === mine) fill($("past"), content);
  fitText();
}

async function route() {
  const [page] = pageAsked();
  const past = page === "games";
  if (page && !past) pairFromAddress();
  $("live").hidden = past;
  $("archive").hidden = !past;
  pastShown = null;
  if (!past) return fitText();
  fill($("past"), h("p", { role: "status" }, tr("Working it out…")));
  if (!box.game && !box.quiet) await nextChange();
  showPast();
}

for (const [id, open] of Object.entries(CONTROLS)) $(id).onclick = () => open();
offerIfServed($("wifi"), "/api/wifi");
startPlay(true);
news.addEventListener("change", render);
news.addEventListener("change", showPast);
news.addEventListener("records", route);
addEventListener("hashchange", route);
connect();
route();
