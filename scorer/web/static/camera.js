// What the camera sees, and the tray's outline on it.

import { h, say } from "./common.js";
import { close, dialog } from "./dialog.js";
import { draggable } from "./drag.js";
import { action, editing } from "./editing.js";
import { box, fetchPaired } from "./link.js";
import { tr } from "./words.js";

const REFRESH = 500; // milliseconds
const LEAST = 0.1; // of the picture, across and down
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS = [
  ["top left", 0, 1, tr("Top left corner")],
  ["top right", 2, 1, tr("Top right corner")],
  ["bottom left", 0, 3, tr("Bottom left corner")],
  ["bottom right", 2, 3, tr("Bottom right corner")],
];

async function film(picture) {
  while (picture.isConnected) {
    const old = picture.src;
    try {
      picture.src = URL.createObjectURL(await (await fetchPaired("/api/camera.jpg")).blob());
      if (picture.isConnected) say("camera-trouble", "");
    } catch (error) {
      picture.removeAttribute("src");
      if (picture.isConnected) say("camera-trouble", error.message);
    }
    URL.revokeObjectURL(old);
    await new Promise((wake) => setTimeout(wake, REFRESH));
  }
}

// `edges` are left, top, right and bottom, as shares of the picture. Dragging changes them in place.
function outline(picture, edges) {
  const frame = h("div", { class: "outline" });
  const draw = () => {
    const [left, top, right, bottom] = edges;
    const gaps = { left, top, right: 1 - right, bottom: 1 - bottom };
    for (const side in gaps) frame.style[side] = `${gaps[side] * 100}%`;
  };
  const moveEdge = (edge, share) => {
    const [low, high] = edge < 2 ? [0, edges[edge + 2] - LEAST] : [edges[edge - 2] + LEAST, 1];
    edges[edge] = Math.max(Math.min(share, high, 1), low, 0);
    draw();
  };
  for (const [place, across, down, label] of CORNERS) {
    const corner = h("button", { class: place, "aria-label": label });
    draggable(corner, picture, (x, y) => {
      moveEdge(across, x);
      moveEdge(down, y);
    });
    corner.onkeydown = (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      moveEdge(across, edges[across] + ARROWS[event.key][0] / 100);
      moveEdge(down, edges[down] + ARROWS[event.key][1] / 100);
    };
    frame.append(corner);
  }
  draw();
  return frame;
}

export function camera() {
  const picture = h("img", { alt: tr("The camera's view, with the tray outlined"), draggable: "false" });
  const edges = box.display.tray && [...box.display.tray];
  const save = () => editing({ anyGame: true })("tray", { tray: edges }).then(close);
  dialog(tr("Camera"),
    h("div", { class: "viewfinder" }, picture, edges && outline(picture, edges)),
    h("p", { id: "camera-trouble", class: "alert", role: "alert" }),
    edges && [h("p", { class: "quiet" }, tr("If the outline is wrong, drag its corners to the edges of the tray.")), action(tr("Save the outline"), save, { class: "main" })]);
  film(picture);
}
