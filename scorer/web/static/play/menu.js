// The page that is open on the box, such as the menu or set-up. Its rows are tapped, and names are typed.

import { $, h, redraw, say } from "../shared/common.js";
import { dialogIsOpen } from "../shared/dialog.js";
import { editing } from "../shared/editing.js";
import { box, post, usable } from "../shared/link.js";
import { inOrder } from "../shared/notices.js";
import { die, withDice, withDigits } from "../shared/parts.js";
import { tr } from "../shared/words.js";

const LONG = 8; // rows; a wide screen shows more than this in two columns
let boxCursor = null;

const send = (name, values) => inOrder(() => usable() && post(name, values));

// To open or close it means the same however the game has moved on, as it does while a computer plays.
export const menuStep = (step) => inOrder(() => usable() && (step === "back" ? post : editing({ anyGame: true }))("menu", { step }));

export const pageIsOpen = () => box.paired && box.display.page_open && box.display.typing !== "faces";
export const listIsOpen = () => pageIsOpen() && box.display.items.length > 0;

const rows = () => [...document.querySelectorAll(".menu button")];
const currentRow = () => document.querySelector(".menu [aria-current]");
export const chooseRow = () => currentRow().click();

function pointAt(row) {
  for (const each of rows()) each.removeAttribute("aria-current");
  row.setAttribute("aria-current", "true");
  const list = row.closest(".menu");
  const [top, bottom] = [row.offsetTop, row.offsetTop + row.offsetHeight - list.clientHeight];
  list.scrollTop = Math.min(Math.max(list.scrollTop, bottom), top);
}

export function stepRow(by) {
  const all = rows();
  const row = all[(all.indexOf(currentRow()) + by + all.length) % all.length];
  pointAt(row);
  row.focus();
}

function typingField(kind) {
  const label = kind === "name" ? tr("Type a name") : tr("Type a number");
  const input = h("input", {
    id: "typed", "aria-label": label, placeholder: label, autocomplete: "off", maxlength: 24,
    inputmode: kind === "number" && "numeric", autocapitalize: "words", required: "",
  });
  const onsubmit = (event) => {
    event.preventDefault();
    send("type", { text: input.value });
  };
  return h("form", { class: "typing", onsubmit }, input, h("button", { class: "main" }, tr("OK")));
}

function face(page) {
  const row = (label, item) =>
    h("li", {}, h("button", { onclick: () => send("choose", { item, label }), onfocus: ({ target }) => pointAt(target) }, withDice(label)));
  const isList = page.items.length > 0;
  const list = h("ul", { class: page.items.length > LONG ? "menu long" : "menu" }, page.items.map(row));
  list.style.setProperty("--half", Math.ceil(page.items.length / 2));
  return h("div", { class: `face page ${isList ? "list" : "prompt"}` },
    h("div", { class: "heading" },
      h("h2", { class: "fit" }, withDice(page.title)),
      isList && h("button", { id: "menu-back", onclick: () => menuStep("back") }, tr("Back")),
      h("button", { id: "menu-close", "aria-label": tr("Close the menu"), onclick: () => menuStep("close") }, "✕")),
    page.dice.length > 0 && h("div", { class: "dice" }, page.dice.map((each, n) => h("span", {}, die(each, page.marked.includes(n) && "marked")))),
    page.text && h("p", { class: "message fit" }, withDice(page.text)),
    page.typing && typingField(page.typing),
    isList && list,
    page.picture && h("div", { class: "picture" }, h("img", { id: "page-picture", class: page.crisp && "crisp", alt: page.title })));
}

// A live picture and the box's own cursor change without the page being drawn again.
export function showPage(element) {
  const page = box.display;
  const { title, text, dice, marked, items, typing, picture, cursor } = page;
  const isNew = redraw(element, [title, text, dice, marked, items, typing, Boolean(picture)], () => face(page));
  if (picture) $("page-picture").src = picture;
  if (items.length > 0 && (isNew || cursor !== boxCursor)) pointAt(rows()[cursor]);
  boxCursor = cursor;
  if (isNew && typing) $("typed").focus();
  else if (isNew && items.length > 0 && !dialogIsOpen()) currentRow().focus({ preventScroll: true });
  else if (isNew && document.activeElement.matches("#tools button")) document.activeElement.blur();
  say("spoken", withDigits([title, text, items[cursor]].filter(Boolean).join(". ")));
}
