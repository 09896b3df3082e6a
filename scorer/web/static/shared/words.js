// Sentences and numbers in the table's language. Importing this translates the page's own HTML.

import catalogue from "/catalogue.js";

export const language = catalogue.code;
export const languages = catalogue.languages; // each one's own name, by its code

export function number(value, decimals = 0) {
  const english = value.toLocaleString("en-US", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  return english.replace(/[,.]/g, (symbol) => (symbol === "," ? catalogue.group : catalogue.decimal));
}

export const percent = (share, decimals = 0) => number(share * 100, decimals) + catalogue.percent;

export function date(seconds, withTime = false) {
  const time = withTime && { hour: "numeric", minute: "2-digit" };
  return new Date(seconds * 1000).toLocaleString(language.replace("_", "-"), { day: "numeric", month: "short", year: "numeric", ...time });
}

const formsOf = (english) => Object.prototype.hasOwnProperty.call(catalogue.forms, english) && catalogue.forms[english];

const filled = (form, values) =>
  form.replace(/\{(\w+)\}/g, (_, name) => (typeof values[name] === "number" ? number(values[name]) : values[name]));

export function tr(sentence, values) {
  const form = (formsOf(sentence) || [sentence])[0];
  return values ? filled(form, values) : form;
}

export function trn(one, many, count, values) {
  const forms = formsOf(one);
  const size = Math.abs(count);
  const form = forms ? forms[catalogue.plurals[size < 200 ? size : 100 + (size % 100)]] : size === 1 ? one : many;
  return filled(form, Object.assign({ count }, values));
}

// Give it each state's `language`: the page starts afresh when the table has chosen another.
export function followLanguage(code) {
  if (code && code !== language) location.reload();
}

const SPOKEN_ATTRIBUTES = ["alt", "aria-label", "placeholder", "title"];

function translate(node) {
  if (node.nodeType === Node.TEXT_NODE) {
    node.data = node.data.replace(/\S[^]*\S/, (text) => tr(text.replace(/\s+/g, " ")));
  } else if (node.nodeType === Node.ELEMENT_NODE && node.getAttribute("translate") !== "no") {
    for (const name of SPOKEN_ATTRIBUTES) {
      if (node.hasAttribute(name)) node.setAttribute(name, tr(node.getAttribute(name)));
    }
    (node.tagName === "TEMPLATE" ? node.content : node).childNodes.forEach(translate);
  }
}

document.documentElement.lang = language.replace("_", "-");
translate(document.documentElement);
