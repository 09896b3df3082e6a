// The ways to score a roll, and choosing among them.

import { flattened, h, redraw } from "../shared/common.js";
import { announce, box, post, usable } from "../shared/link.js";
import { inOrder } from "../shared/notices.js";
import { FACES, smallDice } from "../shared/parts.js";
import { number, percent, tr, trn } from "../shared/words.js";

const MOST = 6;

// The best of each size always fit. Any others are reached by tapping the dice.
function shown(keeps) {
  const isBestOfSize = (keep) => keeps.find((other) => other.next === keep.next) === keep;
  const wanted = new Set([...keeps.filter((keep) => keep.selected || keep.starred), ...keeps.filter(isBestOfSize), ...keeps]);
  const fitting = [...wanted].slice(0, MOST);
  return keeps.filter((keep) => fitting.includes(keep));
}

// `pick` finds the keep when its turn comes, so that quick taps build on each other.
function select(pick) {
  inOrder(async () => {
    const keep = usable() && pick(box.game.keeps);
    if (!keep) return;
    box.game = await post("keep", { dice: keep.dice });
    announce("change");
  });
}

export function stepKeep(by) {
  select((keeps) => shown(keeps)[shown(keeps).findIndex((keep) => keep.selected) + by]);
}

// The legal keep that is nearest to the selected one, with more of this face or with fewer.
export function keepAfterTap(keeps, face, more) {
  const now = keeps.find((keep) => keep.selected);
  const count = (keep, wanted) => keep.dice.filter((each) => each === wanted).length;
  const gain = (keep, wanted) => count(keep, wanted) - count(now, wanted);
  const distance = (keep) => FACES.reduce((sum, each) => sum + Math.abs(gain(keep, each)), 0);
  const fitting = keeps.filter((keep) => (more ? gain(keep, face) > 0 : gain(keep, face) < 0));
  return fitting.find((keep) => fitting.every((other) => distance(keep) <= distance(other)));
}

// A keep names faces and not places, so among equal dice the page remembers which were tapped.
let liked = { roll: null, places: [] };

export function keptPlaces({ dice, marked, rolls }) {
  const roll = `${rolls} ${dice}`;
  if (liked.roll !== roll) liked = { roll, places: [...dice.keys()] };
  const showing = (face) => (place) => dice[place] === face;
  return flattened(FACES.map((face) => liked.places.filter(showing(face)).slice(0, marked.filter(showing(face)).length)));
}

export function toggleDie(place) {
  select((keeps) => {
    const more = !keptPlaces(box.game).includes(place);
    const keep = keepAfterTap(keeps, box.game.dice[place], more);
    const others = liked.places.filter((other) => other !== place);
    if (keep) liked.places = more ? [place, ...others] : [...others, place];
    return keep;
  });
}

function chip(keep, touchable) {
  const count = keep.risk === null ? trn("{count} die left", "{count} dice left", keep.next) : trn("{count} die", "{count} dice", keep.next);
  const left = keep.dice.length === box.game.dice.length && keep.risk === null ? tr("Hot dice") : count;
  const odds = keep.risk !== null && [
    ` · ${tr("{risk} risk", { risk: percent(keep.risk) })}`,
    h("span", { class: "roomy" }, ` · ${tr("{points} on average", { points: keep.expected })}`),
  ];
  const content = [
    h("span", { class: "worth" }, smallDice(keep.dice), h("b", {}, keep.starred && h("span", { role: "img", "aria-label": tr("The coach's choice") }, "★ "), number(keep.points))),
    h("small", { class: "fit" }, left, odds),
  ];
  const look = keep.selected ? "keep selected" : "keep";
  if (!touchable) return h("div", { class: look }, content);
  const onclick = () => select(() => keep);
  return h("button", { id: `keep-${keep.dice.join("")}`, class: look, "aria-pressed": `${keep.selected}`, onclick }, content);
}

export function showKeeps(element, touchable) {
  const { keeps, dice } = box.game;
  element.hidden = keeps.length === 0;
  redraw(element, [keeps, dice, touchable], () => shown(keeps).map((keep) => chip(keep, touchable)));
}
