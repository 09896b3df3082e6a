// Dialogs that change the game while the table plays on.

import { $, fill, h, json, say } from "./common.js";
import { close, dialog, dialogIsOpen } from "./dialog.js";
import { box, news, post } from "./link.js";
import { tr } from "./words.js";

const TRIES = 5;

// Returns a function that sends a change, provided that the thing being edited is as it was.
//
// The box refuses a change made against an old revision. So the change is sent against the latest
// one, after checking there that `subject(game)` has not changed. If it has, `changed(game)` says
// how, and a second try goes through only where `mayRetry(game)`.
export function editing({ subject = () => null, changed, mayRetry = () => true, anyGame = false, patience } = {}) {
  const gameId = box.game.game_id;
  let seen = JSON.stringify(subject(box.game));
  function check(game) {
    if (!anyGame && gameId !== null && game.game_id !== gameId) throw new Error(tr("Another game has begun since you opened this."));
    const now = JSON.stringify(subject(game));
    if (now === seen) return;
    if (mayRetry(game)) seen = now;
    throw new Error(changed(game));
  }
  return async function send(name, values) {
    let game = box.game;
    for (let tries = 1; ; tries++) {
      check(game);
      try {
        return await post(name, values, game.revision, patience);
      } catch (error) {
        if (error.status !== 409 || tries === TRIES) throw error;
      }
      game = await json("/api/state", null, undefined, 5000);
    }
  };
}

let busy = false;

// Runs one piece of work at a time. If it fails, the dialog says why and keeps what was typed.
export async function attempt(work) {
  if (busy) return;
  busy = true;
  document.body.classList.add("busy");
  if (dialogIsOpen()) fill($("problem"));
  try {
    await work();
  } catch (error) {
    if (!dialogIsOpen()) dialog(tr("Sorry"));
    say("problem", error.message);
    $("dialog").scrollTop = 0;
  } finally {
    busy = false;
    document.body.classList.remove("busy");
  }
}

// `submit` gets the values of the fields, by name.
export function form(submit, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    const values = {};
    new FormData(event.target).forEach((value, name) => (values[name] = value));
    attempt(() => submit(values));
  };
  return h("form", { onsubmit }, children);
}

// Typing replaces what is in the field. Safari on a touch screen needs the range spelled out.
export const selectAll = ({ target }) => target.setSelectionRange(0, target.value.length);

export const field = (label, attributes) => h("label", {}, label, h("input", { autocomplete: "off", ...attributes }));
export const firstField = (label, attributes) => field(label, { "data-first": "", onfocus: selectAll, ...attributes });
export const mainButton = (label, attributes = {}) => h("button", { class: "main", ...attributes }, label);
export const action = (label, work, attributes = {}) =>
  h("button", { type: "button", onclick: () => attempt(work), ...attributes }, label);

export function confirm(question, detail, label, work) {
  dialog(question, form(() => work().then(close), h("p", {}, detail), mainButton(label, { "data-first": "" })));
}

// Calls `draw` now, and at every change for as long as the element is in the dialog.
export function keepCurrent(element, draw) {
  const follow = () => (element.isConnected && box.paired ? draw() : news.removeEventListener("change", follow));
  news.addEventListener("change", follow);
  draw();
  return element;
}
