// The big screen: a television at /tv, and at /display the same with the controls.

import { $ } from "../shared/common.js";
import { showStop } from "../shared/launcher.js";
import { connect, offerIfServed, pairFromAddress } from "../shared/link.js";
import { startPlay } from "../play/play.js";

const isDisplay = location.pathname === "/display";

/* eslint-disable compat/compat, no-restricted-properties -- the button is hidden where these are missing */
$("full-screen").onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
$("full-screen").hidden = !document.fullscreenEnabled;
/* eslint-enable */

$("phone-page").hidden = $("unpaired").hidden = !isDisplay;
if (isDisplay) {
  offerIfServed($("welcome"), "/api/welcome");
  showStop($("launcher")).catch(() => {}); // the demo has no launcher, and a screen in public may not ask
}
startPlay(isDisplay);
addEventListener("hashchange", pairFromAddress);
if (location.hash) pairFromAddress();
else connect();
