// The ways to score a roll, and choosing among them.

import { h, redraw } from "../shared/common.js";
import { box, post, usable } from "../shared/link.js";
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
    if (keep) box.game = await post("keep", { dice: keep.dice });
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

export const toggleDie = (face, more) => select((keeps) => keepAfterTap(keeps, face, more));

function chip(keep, touchable) {
  const left = keep.dice.length === box.game.dice.length ? tr("Hot dice") : trn("{count} die left", "{count} dice left", keep.next);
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
