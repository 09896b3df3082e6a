// On a laptop's own screen: the offer of a launcher, and the button that stops the scorer.

import { fill, h } from "./common.js";
import { box, fetchPaired, nextChange } from "./link.js";
import { tr } from "./words.js";

async function status(change) {
  while (!box.paired) await nextChange();
  return (await fetchPaired("/api/launcher", change)).json();
}

// Both of these leave the element hidden on a phone, and on a Raspberry Pi.
export async function showOffer(element) {
  function draw({ offered, added }, problem) {
    const change = () => status({ added: !added }).then(draw, (error) => draw({ offered, added }, error.message));
    element.hidden = !offered;
    fill(element,
      h("h3", {}, tr("Next time")),
      h("p", { role: "status" }, added
        ? tr("Open Farkle from this computer's apps.")
        : tr("Add Farkle to this computer's apps, and you will need no terminal.")),
      problem && h("p", { class: "alert", role: "alert" }, problem),
      h("button", { id: "change-launcher", onclick: change }, added ? tr("Remove the launcher") : tr("Add a launcher")));
  }
  element.hidden = true;
  draw(await status());
}

export async function showStop(element) {
  async function stop() {
    await fetchPaired("/api/stop", {});
    // The page's other scripts still look for their elements, so those are hidden and not removed.
    for (const part of document.body.children) part.hidden = true;
    document.body.append(h("p", { class: "card", role: "status" }, tr("The scorer has stopped, and the game is saved. You can close this page.")));
  }
  element.hidden = true;
  fill(element, h("button", { type: "button", onclick: stop }, tr("Stop the scorer")));
  element.hidden = !(await status()).offered;
}
