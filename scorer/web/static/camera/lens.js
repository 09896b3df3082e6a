// Keeps the phone's rear camera running, through sleep, a call or another app.

import { tr } from "../shared/words.js";

const WANTED = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const STALLED = 4000; // milliseconds without a frame

function inWords({ name }) {
  if (!isSecureContext) return tr("A browser lends its camera only to an https address. Scan the code in the scorer's welcome.");
  if (name === "NotAllowedError") return tr("Allow this page to use the camera, in the browser's settings for the site.");
  if (name === "NotFoundError") return tr("This device has no camera.");
  return tr("The camera will not start. Close other apps that use it.");
}

// Calls `onFrame` while `video` shows each new frame, with the time of its capture in milliseconds.
export function keepLens(video, onFrame) {
  const lens = { trouble: "", open };
  let [opening, refused] = [false, false];
  let frameAt = 0;

  async function open() {
    if (opening) return;
    opening = true;
    if (video.srcObject) video.srcObject.getTracks().forEach((track) => track.stop());
    try {
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WANTED });
      video.play().catch(() => {}); // if it does not play, it stalls and is opened again
      [lens.trouble, refused] = ["", false];
      watch(video.srcObject);
    } catch (error) {
      [lens.trouble, refused] = [inWords(error), error.name === "NotAllowedError"];
    }
    [opening, frameAt] = [false, performance.now()];
  }

  function watch(stream) {
    const [track] = stream.getVideoTracks();
    let shown = null;
    const see = (now, { captureTime, mediaTime = video.currentTime } = {}) => {
      if (video.srcObject !== stream) return;
      askForNext();
      // A camera that the system has taken away is muted, and may go on giving black frames.
      if (mediaTime === shown || track.muted || video.videoWidth === 0) return;
      [shown, frameAt] = [mediaTime, performance.now()];
      onFrame(Math.abs(now - captureTime) < STALLED ? captureTime : now);
    };
    // eslint-disable-next-line no-restricted-properties -- before iOS 15.4, the screen's frames stand in
    const askForNext = () => (video.requestVideoFrameCallback ? video.requestVideoFrameCallback(see) : requestAnimationFrame(see));
    askForNext();
  }

  // A player who has said no is not asked again until they tap.
  setInterval(() => !document.hidden && !refused && performance.now() > frameAt + STALLED && open(), 500);
  open();
  return lens;
}
