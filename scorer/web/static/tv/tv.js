// The big screen: a television at /tv, and at /display the same with the controls.

import { $ } from "../shared/common.js";
import { box, connect, fetchPaired, news, pairFromAddress } from "../shared/link.js";
import { startPlay } from "../play/play.js";

const isDisplay = location.pathname === "/display";

/* eslint-disable compat/compat, no-restricted-properties -- the button is hidden where these are missing */
$("full-screen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
$("full-screen").hidden = !document.fullscreenEnabled;
/* eslint-enable */

$("phone-page").hidden = $("unpaired").hidden = !isDisplay;
// The demo has no welcome, and a screen in public may not open it.
let wasOwner = false;
news.addEventListener("change", async () => {
  if (!isDisplay || box.owner === wasOwner) return;
  wasOwner = box.owner;
  $("welcome").hidden = !(box.owner && (await fetchPaired("/api/welcome").catch(() => null)));
});

startPlay(isDisplay);
addEventListener("hashchange", pairFromAddress);
if (location.hash) pairFromAddress();
else connect();
