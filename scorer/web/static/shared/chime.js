// Two notes when the box asks a question. When it asks again they are louder, and come more often.

import { announce, news } from "./link.js";

const NOTES = [784, 1047]; // hertz
const BEAT = 0.18; // seconds
const VOLUMES = [0.25, 0.55, 0.9];
// eslint-disable-next-line compat/compat -- old Safari has it under the second name
const Sound = window.AudioContext || window.webkitAudioContext;
let sound = null;

// A browser keeps a page silent until it has been touched.
export const chimeIsLocked = () => Boolean(sound) && sound.state !== "running";

function ring(pitch, at, volume) {
  const [tone, fader] = [sound.createOscillator(), sound.createGain()];
  tone.type = "triangle";
  tone.frequency.value = pitch;
  fader.gain.setValueAtTime(volume, at);
  fader.gain.exponentialRampToValueAtTime(0.001, at + 3 * BEAT);
  tone.connect(fader);
  fader.connect(sound.destination);
  tone.start(at);
  tone.stop(at + 3 * BEAT);
}

function onCalls({ detail: calls }) {
  const repeats = calls.filter((call) => call.kind === "question").map((call) => call.repeat);
  if (repeats.length === 0 || chimeIsLocked()) return;
  const urgency = Math.min(Math.max(...repeats), VOLUMES.length - 1);
  for (let round = 0; round <= urgency; round++) {
    NOTES.forEach((pitch, n) => ring(pitch, sound.currentTime + (3 * round + n) * BEAT, VOLUMES[urgency]));
  }
}

export function wireChime() {
  if (!Sound) return;
  sound = new Sound();
  sound.onstatechange = () => setTimeout(() => announce("voice"), 400); // a hint's line must not move the page under the tap
  for (const tap of ["click", "touchend", "keyup"]) document.addEventListener(tap, () => chimeIsLocked() && sound.resume(), true);
  news.addEventListener("calls", onCalls);
}
