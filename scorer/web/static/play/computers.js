// What the pages know of a seat that a computer plays.

import { h } from "../shared/common.js";
import { tr } from "../shared/words.js";

export const LEVELS = { casual: tr("Casual"), steady: tr("Steady"), expert: tr("Expert") };

const ROBOT = "M6 8h12a2 2 0 0 1 2 2v8a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2v-8a2 2 0 0 1 2-2zM12 8V4h2M9 13v2M15 13v2M1 13v2M23 13v2";

export const robot = () => h("svg", { class: "icon robot", viewBox: "0 0 24 24", role: "img", "aria-label": tr("Computer") }, h("path", { d: ROBOT }));

const named = (game, name) => game.players.find((player) => player.name === name) || {};

export const isOver = (game) => Boolean(game.winner) || game.drawn;
export const computerToPlay = (game) => !isOver(game) && Boolean(named(game, game.player).computer);

// Nobody throws for this player, and no die of theirs can have been misread.
export const rollsByItself = (game, name) => Boolean(named(game, name).computer) && !named(game, name).real_dice;
