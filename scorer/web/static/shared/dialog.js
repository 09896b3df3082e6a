// The page's one dialog. It is made by hand because Safari had no <dialog> before 15.4.

import { $, fill, h, last } from "./common.js";
import { tr } from "./words.js";

const sheet = h("div", { id: "dialog", class: "card", role: "dialog", "aria-modal": "true", "aria-labelledby": "dialog-title", tabindex: -1 });
const backdrop = h("div", { id: "backdrop", hidden: "" }, sheet);
document.body.append(backdrop);
let opener = null;
let spareStep = null; // the address at which a step was added to the browser's history

export const dialogIsOpen = () => !backdrop.hidden;

export function dialog(title, ...children) {
  if (!dialogIsOpen()) opener = document.activeElement;
  if (spareStep !== location.href) history.pushState(history.state, "", (spareStep = location.href));
  fill(sheet,
    h("div", { class: "heading" }, h("h2", { id: "dialog-title" }, title), h("button", { type: "button", onclick: close }, tr("Close"))),
    h("p", { id: "problem", class: "alert", role: "alert" }),
    children);
  sheet.classList.toggle("wide", Boolean(sheet.querySelector(".viewfinder")));
  cover(true);
  (sheet.querySelector("[data-first]") || sheet).focus();
}

// Nothing that was typed or shown, such as the camera's picture, outlives its dialog.
export function close() {
  if (!dialogIsOpen()) return;
  fill(sheet);
  cover(false);
  if (opener) opener.focus();
}

function cover(covered) {
  backdrop.hidden = !covered;
  for (const part of document.body.children) if (part !== backdrop) part.setAttribute("aria-hidden", covered);
}

function keepFocusInside(event) {
  const stops = [...sheet.querySelectorAll("a, button, input, select, summary, textarea")].filter((stop) => !stop.disabled && stop.offsetParent);
  const [edge, other] = event.shiftKey ? [stops[0], last(stops)] : [last(stops), stops[0]];
  if (event.target !== edge && stops.includes(event.target)) return;
  event.preventDefault();
  other.focus();
}

document.addEventListener("keydown", (event) => {
  if (!dialogIsOpen()) return;
  event.stopPropagation(); // the game's keys listen further out
  if (event.key === "Escape") close();
  if (event.key === "Tab") keepFocusInside(event);
});

// A refusal is about what was typed, so it goes when that changes.
sheet.addEventListener("input", () => fill($("problem")));

// Back closes the dialog. If that is closed already, the step that was added for it is skipped.
addEventListener("popstate", () => {
  if (!dialogIsOpen() && spareStep === location.href) history.back();
  spareStep = null;
  close();
});
