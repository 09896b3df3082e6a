// The names for a new game: a row a seat, and always an empty one for the next player.

import { h, last } from "./common.js";
import { selectAll } from "./editing.js";
import { tr } from "./words.js";

const MOST = 8;

// Returns the list, and a function that gives the names in it.
export function seatList(names) {
  const list = h("ol", { class: "seats" });
  const inputs = () => [...list.querySelectorAll("input")];

  function tidy() {
    if (inputs().length < MOST && (inputs().length === 0 || last(inputs()).value.trim())) list.append(seat(""));
    inputs().forEach((input, n) => input.setAttribute("aria-label", tr("Player {number}", { number: n + 1 })));
  }

  // Enter goes on to the next name. In an empty row it starts the game.
  function onkeydown(event) {
    const next = inputs()[inputs().indexOf(event.target) + 1];
    if (event.key !== "Enter" || !next || !event.target.value.trim()) return;
    event.preventDefault();
    next.focus();
  }

  function seat(name) {
    const remove = () => {
      row.remove();
      tidy();
    };
    const row = h("li", {},
      h("input", {
        class: "name", value: name, placeholder: tr("Add a player"), maxlength: 24, dir: "auto",
        autocomplete: "off", autocapitalize: "words", oninput: tidy, onfocus: selectAll, onkeydown,
      }),
      h("button", { type: "button", "aria-label": tr("Remove this player"), onclick: remove }, "✕"));
    return row;
  }

  list.append(...names.map(seat));
  tidy();
  inputs()[0].setAttribute("data-first", "");
  return { list, names: () => inputs().map((input) => input.value.trim()).filter(Boolean) };
}
