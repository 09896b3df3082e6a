// What the camera sees, and the tray's outline on it.

import { h, pause, say } from "../shared/common.js";
import { close, dialog } from "../shared/dialog.js";
import { draggable } from "../shared/drag.js";
import { action, editing } from "../shared/editing.js";
import { box, fetchPaired } from "../shared/link.js";
import { tr } from "../shared/words.js";

const REFRESH = 200; // milliseconds
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = [tr("Top left corner"), tr("Top right corner"), tr("Bottom right corner"), tr("Bottom left corner")];

// Keeps `picture` live whenever it shows. `tell` gets what is wrong, or "".
export async function film(picture, tell = () => {}) {
  for (; picture.isConnected; await pause(REFRESH)) {
    if (!picture.offsetParent || document.hidden) continue;
    const old = picture.src;
    try {
      picture.src = URL.createObjectURL(await (await fetchPaired("/api/camera.jpg")).blob());
      tell("");
    } catch (error) {
      picture.removeAttribute("src");
      tell(error.message);
    }
    URL.revokeObjectURL(old);
  }
}

// `corners` are shares of the picture, clockwise from the top left. Dragging changes them in place.
// Each moves alone, for a camera that leans, unless they are the `upright` box of a round tray.
function outline(picture, corners, upright) {
  const line = h("path");
  const handles = CORNERS.map((label) => h("button", { "aria-label": label }));
  const draw = () => {
    line.setAttribute("d", `M${corners.join(" ")}z`);
    corners.forEach(([x, y], n) => Object.assign(handles[n].style, { left: `${x * 100}%`, top: `${y * 100}%` }));
  };
  const move = (n, ...place) => {
    corners[n] = place.map((share) => Math.min(Math.max(share, 0), 1));
    if (upright) [corners[3 - n][0], corners[n ^ 1][1]] = corners[n];
    draw();
  };
  handles.forEach((handle, n) => {
    draggable(handle, picture, (x, y) => move(n, x, y));
    handle.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      move(n, ...corners[n].map((share, axis) => share + ARROWS[event.key][axis] / 100));
    };
  });
  draw();
  return h("div", { class: "outline" }, h("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, line), handles);
}

export function camera() {
  const picture = h("img", { alt: tr("The camera's view, with the tray outlined"), draggable: "false" });
  const [left, top, right, bottom] = box.display.tray;
  const isRound = !box.display.corners;
  const corners = (box.display.corners || [[left, top], [right, top], [right, bottom], [left, bottom]]).map((corner) => [...corner]);
  const save = () => editing({ anyGame: true })("tray", isRound ? { tray: [...corners[0], ...corners[2]] } : { corners }).then(close);
  dialog(tr("Camera"),
    h("div", { class: "viewfinder" }, picture, outline(picture, corners, isRound)),
    h("p", { id: "camera-trouble", class: "alert", role: "alert" }),
    h("p", { class: "quiet" }, tr("If the outline is wrong, drag its corners to the edges of the tray.")),
    action(tr("Save the outline"), save, { class: "main" }));
  film(picture, (trouble) => picture.isConnected && say("camera-trouble", trouble));
}
