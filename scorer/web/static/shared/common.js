// Elements are built from nodes and never from markup, so a player's name is always just text.

import { tr } from "./words.js";

export const $ = (id) => document.getElementById(id);
export const last = (list) => list[list.length - 1];
export const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));
export const flattened = (nested) => (Array.isArray(nested) ? [].concat(...nested.map(flattened)) : [nested]);
const present = (children) => flattened(children).filter((child) => child || child === 0);

const SVG = new Set(["svg", "rect", "circle", "line", "path", "polyline", "text"]);

export function h(tag, attributes = {}, ...children) {
  const element = SVG.has(tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", tag)
    : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") Object.assign(element.style, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

// Keeps the keyboard's and the screen reader's place when the content is replaced.
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && document.activeElement.id;
  element.textContent = "";
  element.append(...present(children));
  if (focused && $(focused)) $(focused).focus();
}

const drawnFrom = new WeakMap();

// Leaves the element alone while `values` stay the same, so that a tap on it is not lost.
export function redraw(element, values, build) {
  const text = JSON.stringify(values);
  if (drawnFrom.get(element) === text) return false;
  drawnFrom.set(element, text);
  fill(element, build());
  return true;
}

const SMALLEST_TYPE = 12; // pixels

// Shrinks the type of everything marked "fit" until it fits its box, as far as it stays legible.
export function fitText() {
  for (const element of document.querySelectorAll(".fit")) {
    const overflows = () => element.scrollWidth > element.clientWidth || element.scrollHeight > element.clientHeight + 2;
    const name = element.querySelector("[data-short]");
    if (name) name.textContent = name.title;
    element.style.fontSize = "";
    let size = parseFloat(getComputedStyle(element).fontSize);
    while (size > SMALLEST_TYPE && overflows()) element.style.fontSize = `${(size = Math.max(size * 0.92, SMALLEST_TYPE))}px`;
    if (name && overflows()) name.textContent = name.dataset.short;
  }
}

export function say(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

// A name that is written from right to left must not take the numbers beside it along.
export const isolated = (name) => (/[\u0590-\u08ff\ufb1d-\ufefc]/.test(name) ? `\u2068${name}\u2069` : name);

const PATIENCE = 60000; // milliseconds; a story may have to be solved first

export async function request(path, secret, body, patience = PATIENCE) {
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), patience);
  const response = await fetch(path, {
    method: body === undefined ? "GET" : "POST",
    headers: secret ? { Authorization: `Bearer ${secret}` } : {},
    body: body instanceof Blob ? body : JSON.stringify(body),
    signal: giveUp.signal,
  }).catch(() => null);
  clearTimeout(timer);
  if (!response) throw new Error(tr("The scorer does not answer."));
  if (response.ok) return response;
  const { error, ...details } = await response.json().catch(() => ({ error: `HTTP ${response.status}` }));
  throw Object.assign(new Error(error.replace(/[^¿¡]/, (first) => first.toUpperCase())), details, { status: response.status });
}

export const json = async (...call) => (await request(...call)).json();

// Returns a function that runs each piece of work when the last is done, so that none overtakes.
export function oneAtATime(onFailure) {
  let queue = Promise.resolve();
  return (work) => (queue = queue.then(work).catch((error) => onFailure(error.message)));
}

// A plain link could not carry the secret.
export async function saveAs(file, response) {
  const href = URL.createObjectURL(await response.blob());
  const link = document.body.appendChild(h("a", { href, download: file }));
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
