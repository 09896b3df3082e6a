// Dragging by finger or mouse. Safari had no pointer events before 13, so both are followed.

const SLACK = 8; // pixels that a tap may wander

// `move` and `drop` get the place as shares of `area`, from 0 to 1. A tap calls neither.
export function draggable(element, area, move, drop = () => {}) {
  const pointOf = (event) => (event.changedTouches ? event.changedTouches[0] : event);
  const within = (share) => Math.min(Math.max(share, 0), 1);

  function follow(start, source, moves, ends) {
    const [from, place] = [pointOf(start), []];
    const onMove = (event) => {
      const { clientX: x, clientY: y } = pointOf(event);
      event.preventDefault();
      if (place.length === 0 && Math.hypot(x - from.clientX, y - from.clientY) < SLACK) return;
      const { left, top, width, height } = area.getBoundingClientRect();
      place.splice(0, 2, within((x - left) / width), within((y - top) / height));
      move(...place);
    };
    const onEnd = () => {
      source.removeEventListener(moves, onMove);
      for (const end of ends) source.removeEventListener(end, onEnd);
      if (place.length > 0) drop(...place);
    };
    source.addEventListener(moves, onMove, { passive: false });
    for (const end of ends) source.addEventListener(end, onEnd);
  }

  element.addEventListener("mousedown", (event) => event.button === 0 && follow(event, document, "mousemove", ["mouseup"]));
  element.addEventListener("touchstart", (event) => follow(event, element, "touchmove", ["touchend", "touchcancel"]), { passive: false });
}
