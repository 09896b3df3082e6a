// Keeps the phone's rear camera running, through sleep, a call or another app.

import { tr } from "../shared/words.js";

const PICTURE = { width: { ideal: 1280 }, height: { ideal: 720 }, frameRate: { ideal: 30 } };
const STALLED = 4000; // milliseconds without a frame
const ANDROID_REAR = /^camera2? (\d+), facing back/; // Chromium and Firefox do not translate these labels

function inWords({ name }) {
  if (!isSecureContext) return tr("A browser lends its camera only to an https address. Scan the code in the scorer's welcome.");
  if (name === "NotAllowedError") return tr("Allow this page to use the camera, in the browser's settings for the site.");
  if (name === "NotFoundError") return tr("This device has no camera. Scan the code with another phone.");
  return tr("The camera will not start. Close other apps that use it.");
}

// Asked for its rear camera, Android may give the wide angle. Its main lens has the lowest number.
function mainOf(lenses) {
  const numberOf = ({ label }) => Number((label.toLowerCase().match(ANDROID_REAR) || [])[1]);
  return lenses.filter((each) => numberOf(each) >= 0).sort((a, b) => numberOf(a) - numberOf(b))[0];
}

// Calls `onFrame` while `video` shows each new frame, with the time of its capture in milliseconds.
export function keepLens(video, onFrame) {
  const lens = { trouble: "", all: [], open, openNext };
  let [opening, refused] = [false, false];
  let frameAt = 0;
  let inUse = null; // its label, which outlasts a browser's ids

  async function film(which) {
    if (video.srcObject) video.srcObject.getTracks().forEach((track) => track.stop());
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: { ...PICTURE, ...which } });
    inUse = video.srcObject.getVideoTracks()[0].label;
  }

  // A browser names its lenses only once it has been allowed to open one.
  async function filmWithTheRightLens() {
    await film({ facingMode: "environment" });
    lens.all = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === "videoinput");
    const right = lens.all.find(({ label }) => label === localStorage.getItem("lens")) || mainOf(lens.all);
    if (!right || right.label === inUse) return;
    inUse = right.label; // so that one that will not open can be passed over
    await film({ deviceId: { exact: right.deviceId } });
  }

  async function open() {
    if (opening) return;
    opening = true;
    try {
      await filmWithTheRightLens();
      video.play().catch(() => {}); // if it does not play, it stalls and is opened again
      [lens.trouble, refused] = ["", false];
      watch(video.srcObject);
    } catch (error) {
      [lens.trouble, refused] = [inWords(error), error.name === "NotAllowedError"];
    }
    [opening, frameAt] = [false, performance.now()];
  }

  function openNext() {
    const labels = lens.all.map(({ label }) => label);
    localStorage.setItem("lens", labels[(labels.indexOf(inUse) + 1) % labels.length]);
    return open();
  }

  // Every call is taken for a new frame. A frame's mediaTime is no guide: WebKit leaves it at 0 for a camera.
  function watch(stream) {
    const [track] = stream.getVideoTracks();
    const see = (now, { captureTime } = {}) => {
      if (video.srcObject !== stream) return;
      askForNext();
      // A camera that the system has taken away is muted, and may go on giving black frames.
      if (track.muted || track.readyState === "ended" || video.paused || video.videoWidth === 0) return;
      frameAt = performance.now();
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
