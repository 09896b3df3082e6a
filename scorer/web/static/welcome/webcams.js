// Live pictures from the scorer's webcams, to pick one by.

import { $, h, pause, redraw, say } from "../shared/common.js";
import { fetchPaired } from "../shared/link.js";
import { tr } from "../shared/words.js";

const REFRESH = 250; // milliseconds

// Goes on for as long as its section shows. `choose` must hide that first, or this would reopen the webcam.
export async function offerWebcams(choose) {
  let searched = false;
  const tile = (number, place) =>
    h("button", { class: "choice", onclick: () => choose(`${number}`) },
      h("img", { id: `webcam-${number}`, alt: "" }),
      h("b", {}, tr("Webcam {number}", { number: place + 1 })));
  while (!$("webcam").hidden) {
    const { webcams, looking } = await fetchPaired("/api/webcams").then((answer) => answer.json(), () => ({ webcams: [], looking: true }));
    const numbers = webcams.map(({ number }) => number);
    redraw($("webcams"), numbers, () => numbers.map(tile));
    for (const { number, picture } of webcams) $(`webcam-${number}`).src = picture;
    searched = searched || !looking;
    const none = searched ? tr("No webcam found. Plug one in, close other programs that use it, and allow this program to use the camera.") : tr("Looking for webcams…");
    say("no-webcam", webcams.length > 0 ? "" : none);
    await pause(REFRESH);
  }
}
