// The owner's care of the records. Each change first asks the box what it would do, and says so.

import { $, h, isolated, saveAs } from "../shared/common.js";
import { isOver } from "../play/computers.js";
import { dialog } from "../shared/dialog.js";
import { action, attempt, confirm, editing, field, form, mainButton } from "../shared/editing.js";
import { announce, box, fetchPaired } from "../shared/link.js";
import { scoreList } from "../shared/parts.js";
import { tr, trn } from "../shared/words.js";

const PATIENCE = 180000; // milliseconds; years of games take a while on a small board
const SECOND_THOUGHT = 700;

const preview = async (change, body) => (await fetchPaired(`/api/${change}?preview`, body, PATIENCE)).json();
const lines = (...sentences) => sentences.filter(Boolean).map((sentence) => h("span", { class: "line" }, sentence));
const games = (count) => trn("{count} game", "{count} games", count);
const sheets = (count) => trn("{count} rule sheet", "{count} rule sheets", count);

const traces = ({ saved_turns: turns, spare_files: files }) =>
  turns + files > 0 && tr("Saved turns and spare copies that may hold these names are deleted too: {count}.", { count: turns + files });

// The button is slow to wake, so that a double tap or a held key cannot agree.
function confirmForGood(question, sentences, label, work) {
  confirm(question, lines(...sentences, tr("This cannot be undone.")), label, work);
  const button = $("dialog").querySelector(".main");
  $("dialog").focus();
  button.disabled = true;
  setTimeout(() => (button.disabled = false), SECOND_THOUGHT);
}

async function change(name, values) {
  await editing({ anyGame: true, patience: PATIENCE })(name, values);
  announce("records");
}

export function reopen(game) {
  const over = isOver(game);
  const detail = lines(
    over && tr("It goes back on the table. Tap a turn on the score sheet to correct it, and the winner and the records will follow."),
    box.game.unfinished && tr("The game on the table is kept, and can be resumed from here too."));
  confirm(over ? tr("Reopen this game?") : tr("Resume this game?"), detail, over ? tr("Reopen") : tr("Resume"), async () => {
    await change("resume-game", { game: game.id });
    location.hash = "";
  });
}

export async function deleteGame({ id, columns }) {
  const plan = await preview("delete-game", { game: id });
  const scores = Object.assign({}, ...columns.map(({ name, score }) => ({ [name]: score })));
  const detail = [
    scoreList(scores), tr("It will leave the list, the records and the exports."),
    id === box.game.game_id && tr("It is the game on the table, so a new one begins."), traces(plan),
  ];
  confirmForGood(tr("Delete this game?"), detail, tr("Delete"), async () => {
    await change("delete-game", { game: id });
    location.hash = "games";
  });
}

function renamePlayer(everyone) {
  async function ask(values) {
    const plan = await preview("rename-player", values);
    const names = { name: isolated(values.name), to: isolated(values.to.trim()) };
    const effect = trn("{name} becomes {to} in {count} game.", "{name} becomes {to} in {count} games.", plan.games, names);
    const rename = () => change("rename-player", values);
    if (!plan.merges) return confirm(tr("Rename {name}", names), lines(effect, traces(plan)), tr("Rename"), rename);
    const detail = [effect, tr("{to} has played too, so their records become one.", names), traces(plan)];
    confirmForGood(tr("Are {name} and {to} one person?", names), detail, tr("Merge them"), rename);
  }
  dialog(tr("Rename or merge a player"),
    form(ask,
      h("p", { class: "quiet" }, tr("To make two players one, give one the name of the other.")),
      h("label", {}, tr("Player"), h("select", { name: "name" }, [...everyone].map((name) => h("option", { value: name }, name)))),
      field(tr("New name"), { name: "to", maxlength: 24, required: "", autocapitalize: "words" }),
      mainButton(tr("Next"))));
}

function deleteSheet(name) {
  const question = tr("Delete the rules called {name}?", { name: isolated(name) });
  confirmForGood(question, [tr("Games that were played by them stay as they are.")], tr("Delete"), () => change("delete-sheet", { name }));
}

async function forget() {
  const plan = await preview("forget-everything", {});
  const counts = { games: games(plan.games), sheets: sheets(plan.sheets) };
  const effect = tr("This deletes {games} and {sheets}, with every name and record. The camera's set-up and the settings stay.", counts);
  confirmForGood(tr("Forget everything?"), [effect, traces(plan)], tr("Forget everything"), () => change("forget-everything", {}));
}

async function backUp() {
  const response = await fetchPaired("/api/backup.zip", undefined, PATIENCE);
  await saveAs("farkle-backup.zip", response);
  const problems = JSON.parse(response.headers.get("Left-Out"));
  if (problems.length > 0) dialog(tr("Left out of the backup"), problems.map((text) => h("p", { class: "banner" }, text)));
}

async function restore(file) {
  const plan = await preview("restore", file);
  const noRoom = plan.left_out > 0 && tr("There is no room for {sheets}.", { sheets: sheets(plan.left_out) });
  if (plan.games + plan.sheets === 0) return dialog(tr("Nothing to add"), h("p", {}, noRoom || tr("The scorer has all that is in this backup.")));
  const adds = tr("This adds {games} and {sheets}. All that is here stays.", { games: games(plan.games), sheets: sheets(plan.sheets) });
  confirm(tr("Restore this backup?"), lines(adds, noRoom), tr("Restore"), async () => {
    await fetchPaired("/api/restore", file, PATIENCE);
    announce("records");
  });
}

// `everyone` is a set of names, which grows as the records are read.
export function tidying(everyone, sheetNames) {
  const chooser = h("input", { id: "backup-file", type: "file", accept: ".zip,application/zip", hidden: "" });
  chooser.onchange = () => {
    const [file] = chooser.files;
    chooser.value = ""; // or choosing the same file again would be no change
    if (file) attempt(() => restore(file));
  };
  const sheet = (name) => h("button", { onclick: () => deleteSheet(name) }, tr("Delete the rules {name}", { name: isolated(name) }));
  return h("div", { class: "choices" },
    everyone.size > 0 && h("button", { onclick: () => renamePlayer(everyone) }, tr("Rename or merge a player")),
    action(tr("Download a backup"), backUp),
    h("button", { onclick: () => chooser.click() }, tr("Restore a backup")), chooser,
    sheetNames.map(sheet),
    action(tr("Forget everything"), forget, { class: "grave" }));
}
