// The seats of a new game: a row each, and always an empty one for the next person.

import { h, last } from "../shared/common.js";
import { LEVELS, robot } from "./computers.js";
import { field, selectAll } from "../shared/editing.js";
import { tr } from "../shared/words.js";

const MOST = 8;

// Returns the part of the form, and a function that gives its values as /api/new-game takes them.
export function seating(players) {
  const list = h("ol", { class: "seats" });
  const add = h("button", { type: "button", id: "add-computer", onclick: addComputer }, robot(), " ", tr("Add a computer"));
  const realDice = field(tr("We throw real dice for the computer"), { type: "checkbox", checked: players.some((player) => player.real_dice) });
  const alone = h("p", { class: "quiet" }, tr("With one name, you play alone: reach the target in as few turns as you can."));
  const inputs = () => [...list.querySelectorAll("input")];
  const nameIn = (row) => row.querySelector("input").value.trim();
  const taken = () => [...list.children].filter(nameIn);

  function tidy() {
    const lastRow = list.lastElementChild;
    if (inputs().length < MOST && (!lastRow || nameIn(lastRow) || lastRow.querySelector("select"))) list.append(seat({ name: "" }));
    inputs().forEach((input, n) => input.setAttribute("aria-label", tr("Player {number}", { number: n + 1 })));
    add.hidden = taken().length === MOST;
    realDice.hidden = !list.querySelector("select");
    alone.hidden = taken().length !== 1;
  }

  function addComputer() {
    const offers = inputs().map((_, n) => (n ? `${tr("Computer")} ${n + 1}` : tr("Computer")));
    const name = offers.find((offer) => !taken().map(nameIn).includes(offer));
    list.replaceChild(seat({ name, computer: "steady" }), last([...list.children].filter((row) => !nameIn(row))));
    tidy();
  }

  // Enter goes on to the next name. In an empty row it starts the game.
  function onkeydown(event) {
    const next = inputs()[inputs().indexOf(event.target) + 1];
    if (event.key !== "Enter" || !next || !event.target.value.trim()) return;
    event.preventDefault();
    next.focus();
  }

  function seat({ name, computer }) {
    const remove = () => {
      row.remove();
      tidy();
    };
    const level = ([value, text]) => h("option", { value, selected: value === computer }, text);
    const row = h("li", {},
      h("input", {
        class: "name", value: name, placeholder: tr("Add a player"), maxlength: 24, dir: "auto",
        autocomplete: "off", autocapitalize: "words", oninput: tidy, onfocus: selectAll, onkeydown,
      }),
      computer && h("select", { "aria-label": tr("How strong?") }, Object.entries(LEVELS).map(level)),
      h("button", { type: "button", "aria-label": tr("Remove this player"), onclick: remove }, "✕"));
    return row;
  }

  function values() {
    const computers = taken().filter((row) => row.querySelector("select")).map((row) => ({ [nameIn(row)]: row.querySelector("select").value }));
    return { players: taken().map(nameIn), computers: Object.assign({}, ...computers), real_dice: realDice.querySelector("input").checked };
  }

  list.append(...players.map(seat));
  tidy();
  inputs()[0].setAttribute("data-first", "");
  return { fields: [list, add, realDice, alone], values };
}
