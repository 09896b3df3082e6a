// Names that are too long for their place, cut so that they still differ.

import { h } from "./common.js";

const ALIKE = 3; // letters that two names may share before the cut skips them

// "María del Pilar Ruiz" beside "María del Carmen García" becomes "M…Pilar Ruiz".
function telling(name, others) {
  const letters = [...name];
  const sharedWith = (other) => [...other, null].findIndex((letter, n) => letter !== letters[n]);
  const shared = Math.min(Math.max(0, ...others.filter((other) => other !== name).map(sharedWith)), letters.length - 1);
  const word = letters.slice(0, shared).lastIndexOf(" ") + 1;
  const from = shared - word > ALIKE ? shared - 1 : word;
  return from > ALIKE ? `${letters[0]}…${letters.slice(from).join("")}` : name;
}

// `fitText` puts the short form in its place if the whole name does not fit.
export function named(name, everyone) {
  const short = telling(name, everyone.map((player) => player.name));
  return h("span", { title: name, "data-short": short !== name && short }, name);
}
