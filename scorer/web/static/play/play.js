// What every page of a game has: the standings, the turn, and the controls beside them.

import { stayAwake } from "../shared/awake.js";
import { wireButtons } from "./buttons.js";
import { $, fitText } from "../shared/common.js";
import { undo } from "./corrections.js";
import { attempt } from "../shared/editing.js";
import { wireKeys } from "./keys.js";
import { box, news } from "../shared/link.js";
import { menuStep, pageIsOpen } from "./menu.js";
import { newGame } from "./new-game.js";
import { tellWhenUnpaired } from "../shared/notices.js";
import { offerSettings } from "./settings.js";
import { showStandings } from "./standings.js";
import { showTurn } from "./turn.js";

// A page that is not `playable` only shows the game, even in a browser that is paired.
export function startPlay(playable, keys = {}) {
  function render() {
    if (!box.game) return;
    const touchable = playable && box.paired;
    document.body.classList.toggle("paired", touchable);
    document.body.classList.toggle("owner", touchable && box.owner);
    document.body.classList.toggle("reader", box.records);
    showStandings();
    showTurn(touchable);
    $("new-game").disabled = $("menu").disabled = box.quiet;
    $("undo").disabled = box.quiet || !box.game.undo;
    $("new-game").classList.toggle("main", !box.game.unfinished);
    fitText();
  }

  if (playable) {
    $("new-game").onclick = () => attempt(newGame);
    $("undo").onclick = undo;
    $("menu").onclick = () => menuStep(pageIsOpen() ? "close" : "open");
    wireButtons();
    wireKeys(keys);
    tellWhenUnpaired();
  }
  offerSettings();
  stayAwake();
  news.addEventListener("change", render);
  addEventListener("resize", fitText);
}
