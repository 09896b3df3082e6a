// The players' card, for the rules that are in play.

import { $, fill, h, json, say } from "../shared/common.js";
import { tr, trn } from "../shared/words.js";

const IN_SENTENCES = ["dice", "entry", "target", "rounds", "final_round", "exact_finish"];
const USUALLY_ON = ["split_sets", "negative_scores"];

function goal({ rounds, target, exact_finish: exact, final_round: finalRound }) {
  if (rounds) return trn("The highest score after {count} round wins.", "The highest score after {count} rounds wins.", rounds);
  if (exact) return tr("The first to reach exactly {target} wins.", { target });
  if (finalRound) return tr("When someone reaches {target}, everyone else has one more turn to beat them.", { target });
  return tr("The first to reach {target} wins.", { target });
}

function show([{ rules, rule_sheet: sheet }, list]) {
  const isNews = ({ key, scoring }) => scoring || (!IN_SENTENCES.includes(key) && Boolean(rules[key]) !== USUALLY_ON.includes(key));
  const wanted = list.filter(isNews).map(({ label }) => label);
  const rows = sheet.filter(([label]) => wanted.includes(label));
  fill($("points"), rows.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));
  const entry = rules.entry > 0 && h("p", {}, tr("Your first bank must reach {points}.", { points: rules.entry }));
  fill($("goal"), entry, h("p", {}, goal(rules)));
}

$("print").onclick = () => print();
Promise.all([json("/api/state"), json("/api/rule-list")]).then(show, (error) => say("trouble", error.message));
