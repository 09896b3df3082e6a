// Starting a game, with a form that has every rule.

import { fill, h, isolated, json } from "../shared/common.js";
import { close, dialog } from "../shared/dialog.js";
import { action, editing, field, form, mainButton, selectAll } from "../shared/editing.js";
import { box, getPaired } from "../shared/link.js";
import { seating } from "./seats.js";
import { number, tr } from "../shared/words.js";

const IN_PLAY = "";

function ruleField({ key, label, kind, choices }) {
  if (kind === "switch") return field(label, { name: key, type: "checkbox" });
  const suggestions = h("datalist", { id: `${key}-choices` }, choices.map((value) => h("option", { value })));
  const digitsOnly = kind === "points" || kind === "number";
  return [field(label, { name: key, list: suggestions.id, inputmode: digitsOnly && "numeric", onfocus: selectAll }), suggestions];
}

// Sheets are told apart by key, because a house sheet may share its name with a preset.
async function sheetsOnOffer() {
  const [described, rules] = await Promise.all([getPaired("/api/sheets"), getPaired("/api/rules")]);
  const inPlay = { key: IN_PLAY, title: tr("As now: {sheet}", { sheet: box.game.sheet_title }), about: "", rules: box.game.rules };
  return [inPlay, ...described.map((sheet) => ({ ...sheet, rules: rules[sheet.key] }))];
}

export async function newGame(started = () => scrollTo(0, 0)) {
  const ruleList = await json("/api/rule-list");
  let sheets = await sheetsOnOffer();
  let targetWasTyped = false;
  const send = editing({
    anyGame: true,
    subject: (game) => game.game_id,
    changed: () => tr("Someone has just begun another game. Try again to replace it."),
  });
  const seats = seating(box.game.players);
  const options = () => sheets.map(({ key, title }) => h("option", { value: key }, title));
  const chosen = h("select", { id: "preset", onchange: showSheet }, options());
  const sheet = () => sheets.find(({ key }) => key === chosen.value);
  const about = h("p", { id: "about-sheet", class: "quiet" });
  const saveAs = field(tr("Name for these rules"), { maxlength: 40 });
  const saved = h("div", { id: "saved", class: "banner", role: "status" });
  const input = (rule) => fields.elements[rule.key];

  function typedRules(name) {
    const rules = { name };
    for (const rule of ruleList) rules[rule.key] = rule.kind === "switch" ? input(rule).checked : input(rule).value;
    return rules;
  }

  function showSheet() {
    about.textContent = sheet().about;
    for (const rule of ruleList) {
      const value = sheet().rules[rule.key];
      if (rule.kind === "switch") input(rule).checked = value;
      else if (rule.key !== "target" || !targetWasTyped) input(rule).value = typeof value === "number" ? number(value) : value;
    }
  }

  async function start() {
    await send("new-game", { ...seats.values(), rules: typedRules(sheet().rules.name) });
    close();
    started();
  }

  function askToReplace(name) {
    fill(saved,
      h("p", {}, tr("Rules called {name} are saved already. Replace them?", { name: isolated(name) })),
      h("div", { class: "row" }, action(tr("Replace them"), () => save(true)), action(tr("Keep the old ones"), () => fill(saved))));
    saved.scrollIntoView(false);
  }

  async function save(replace = false) {
    const rules = typedRules(saveAs.querySelector("input").value.trim());
    try {
      await editing({ anyGame: true })("save-sheet", { rules, replace });
    } catch (error) {
      if (error.replaces) return askToReplace(error.replaces);
      throw error;
    }
    const before = chosen.value;
    sheets = await sheetsOnOffer();
    fill(chosen, options());
    chosen.value = `saved:${rules.name}`;
    if (chosen.selectedIndex < 0) chosen.value = before;
    fill(saved, tr("Saved as {name}. The menu offers it too.", { name: rules.name }));
    saved.scrollIntoView(false);
  }

  // Enter in this field means Save, and must not start the game.
  saveAs.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    saveButton.click();
  };
  saveAs.oninput = () => fill(saved); // the question was about another name
  const saveButton = action(tr("Save these rules"), save);
  const group = (title, ...children) => h("details", {}, h("summary", {}, title), h("div", { class: "fields" }, children));
  const fields = form(start,
    seats.fields,
    h("label", {}, tr("Rules"), chosen),
    about,
    ruleList.filter((rule) => rule.key === "target").map(ruleField),
    box.game.unfinished && box.owner && h("p", { class: "banner" }, tr("The game on the table is not finished. You can resume it later from Past games.")),
    mainButton(tr("Start")),
    group(tr("How the game goes"), ruleList.filter((rule) => !rule.scoring && rule.key !== "target").map(ruleField)),
    group(tr("What the dice score"),
      h("p", { class: "quiet" }, tr("0 leaves a combination out. x2 is twice its three of a kind, and +250 is that much more.")),
      ruleList.filter((rule) => rule.scoring).map(ruleField)),
    box.owner && group(tr("Keep for another night"), saveAs, saveButton, saved));
  fields.elements.target.addEventListener("input", () => (targetWasTyped = true));
  showSheet();
  dialog(tr("New game"), fields);
}
