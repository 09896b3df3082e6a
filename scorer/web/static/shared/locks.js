// Locks the focus and the exposure once the box has read a roll, and frees them when it cannot see.

import { pause } from "./common.js";
import { box, news } from "./link.js";

const SETTLING = 700; // milliseconds
const TRIES = 2;
const ALIKE = 0.85;
const LOCKS = { focusMode: ["focusDistance"], exposureMode: ["exposureTime", "iso"] };
const SIDE = 400; // pixels in the middle of the picture

// How bright the picture is, and how sharp.
function measure(video) {
  const pen = Object.assign(document.createElement("canvas"), { width: SIDE, height: SIDE }).getContext("2d");
  pen.drawImage(video, (SIDE - video.videoWidth) / 2, (SIDE - video.videoHeight) / 2);
  const { data } = pen.getImageData(0, 0, SIDE, SIDE);
  let [light, edges] = [1, 1];
  for (let green = 5; green < data.length; green += 4) {
    light += data[green];
    edges += (data[green] - data[green - 4]) ** 2;
  }
  return [light, Math.sqrt(edges)];
}

export function lockWhenSharp(video) {
  const failures = { focusMode: 0, exposureMode: 0 };
  let [rolls, busy] = [null, false];
  const set = (track, values) => track.applyConstraints({ advanced: [values] }).catch(() => {});

  // Some phones jump to a default when they are locked, so a lock that changes the picture is undone.
  async function lock(track, mode) {
    const [settings, before] = [track.getSettings(), measure(video)];
    const held = { [mode]: "manual" };
    for (const name of LOCKS[mode]) if (settings[name]) held[name] = settings[name];
    await set(track, held);
    await pause(SETTLING);
    if (measure(video).every((now, n) => Math.min(now / before[n], before[n] / now) > ALIKE)) return;
    failures[mode]++;
    await set(track, { [mode]: "continuous" });
  }

  async function follow(track) {
    const offered = track.getCapabilities ? track.getCapabilities() : {};
    const unsure = box.display.page_open ? Boolean(box.display.picture) : Boolean(box.display.warning);
    const read = rolls !== null && box.game.rolls > rolls && box.game.phase === "keeps" && !box.game.by_hand;
    rolls = box.game.rolls;
    for (const mode of Object.keys(LOCKS).filter((each) => (offered[each] || []).includes("manual"))) {
      const locked = track.getSettings()[mode] === "manual";
      if (locked && unsure) await set(track, { [mode]: "continuous" });
      else if (!locked && !unsure && read && failures[mode] < TRIES) await lock(track, mode);
    }
  }

  news.addEventListener("change", async () => {
    if (busy || !video.srcObject || !box.paired) return;
    busy = true;
    await follow(video.srcObject.getVideoTracks()[0]);
    busy = false;
  });
}
