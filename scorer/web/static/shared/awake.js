// Keeps the screen on where the browser allows it, and says so where it does not.

import { $ } from "./common.js";

let lock = null;

// Browsers offer the lock only on localhost or HTTPS, and take it back when the page is hidden.
async function ask() {
  if (document.hidden || (lock && !lock.released)) return;
  // eslint-disable-next-line no-restricted-properties -- its absence is what the note is for
  const { wakeLock } = navigator;
  lock = wakeLock && (await wakeLock.request("screen").catch(() => null));
  $("sleepy").hidden = Boolean(lock);
}

export function stayAwake() {
  // Safari grants it only inside a tap.
  for (const chance of ["visibilitychange", "click", "touchend"]) document.addEventListener(chance, ask);
  ask();
}
