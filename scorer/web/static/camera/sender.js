// This phone as the camera. It sends the box its frames, each with the time of its capture.

import { $, say } from "../shared/common.js";
import { keepLens } from "./lens.js";
import { box, connect, fetchPaired, news, pairFromAddress } from "../shared/link.js";
import { lockWhenSharp } from "../shared/locks.js";
import { startPlay } from "../play/play.js";
import { tr } from "../shared/words.js";

const INTERVAL = 1000 / 15; // milliseconds, as are the other times
const LONGEST_SIDE = 1280;
const QUALITY = 0.8;
const MOST_IN_FLIGHT = 4; // of a browser's six connections, the feed and a press need one each
const PATIENCE = 2000; // the box has no use for an older frame
const AFTER_REFUSAL = 1000;
const EPOCH = Date.now() - performance.now(); // so that the frames' times go on through a reload

// What this tab keeps through a reload: its `sender` and `claim`, as /api/frame takes them, and whether it is a `spare`.
const tab = sessionStorage;
tab.sender = tab.sender || Math.random().toString(36).slice(2);

const [video, canvas] = [$("video"), document.createElement("canvas")];
let inFlight = 0;
let due = 0;
let takenAt = -Infinity;
let refusal = "";

// Not by toBlob, which Chromium runs only when it is idle, and so late and out of order.
function jpeg() {
  const scale = Math.min(LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight), 1);
  const [width, height] = [video.videoWidth, video.videoHeight].map((side) => Math.round(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0, width, height);
  const text = atob(canvas.toDataURL("image/jpeg", QUALITY).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let n = 0; n < text.length; n++) bytes[n] = text.charCodeAt(n);
  return new Blob([bytes], { type: "image/jpeg" });
}

// A frame that cannot leave at once is dropped: the next one is always the better one.
async function offer(captured) {
  if (captured < due - INTERVAL / 4 || inFlight >= MOST_IN_FLIGHT || !box.paired || tab.spare) return;
  due = Math.max(due, captured - INTERVAL / 2) + INTERVAL;
  inFlight++;
  try {
    const query = `t=${((EPOCH + captured) / 1000).toFixed(4)}&sender=${tab.sender}&claim=${tab.claim || "if-free"}`;
    await (await fetchPaired(`/api/frame?${query}`, jpeg(), PATIENCE)).text();
    [takenAt, refusal, tab.claim] = [performance.now(), "", "keep"];
  } catch (error) {
    if (error.taken) tab.spare = "yes";
    refusal = error.status ? error.message : "";
    if (refusal) due = captured + AFTER_REFUSAL;
  } finally {
    inFlight--;
  }
}

const lens = keepLens(video, offer);

function show() {
  const well = performance.now() < takenAt + PATIENCE;
  const waiting = box.quiet ? tr("No link to the scorer. Check the Wi-Fi. Trying again…") : tr("Starting the camera");
  const unpaired = box.game && !box.paired && tr("To be the camera, scan the code in the scorer's welcome.");
  const trouble = unpaired || lens.trouble || (tab.spare && tr("Another phone is the camera"));
  say("sending", trouble || (well ? tr("This phone is the camera") : refusal || waiting));
  $("sending").classList.toggle("well", well && !trouble);
  $("retry").hidden = !lens.trouble;
  $("take-over").hidden = !tab.spare || Boolean(lens.trouble);
  $("next-lens").hidden = lens.all.length < 2;
  // The box's advice for a missing picture is to wake this page, which knows better.
  document.body.classList.toggle("unsent", !well && !tab.spare && !box.quiet);
}

$("retry").onclick = lens.open;
$("next-lens").onclick = lens.openNext;
$("take-over").onclick = () => Object.assign(tab, { spare: "", claim: "take" });
lockWhenSharp(video);
startPlay(true);
news.addEventListener("change", show);
setInterval(show, 500);
addEventListener("hashchange", pairFromAddress);
if (location.hash) pairFromAddress();
else connect();
