"""What set-up learns: where the tray is in the frame, and how its dice look."""

from dataclasses import dataclass, replace

from vision.read.plane import Plane

Box = tuple[float, float, float, float]  # left, top, right, bottom, as shares of the frame
Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]  # clockwise from the top left, as shares likewise
WHOLE: Box = (0.0, 0.0, 1.0, 1.0)


@dataclass(frozen=True)
class Calibration:
    """One camera's view of one tray. With the defaults, the whole frame is watched."""

    die_px: float | None = None
    tray: Box = WHOLE
    strip: Box | None = None
    focus: float | None = None  # dioptres, for a lens with a motor
    symbol_face: int | None = None  # what a face with a logo counts as
    rounded: bool = False  # the tray is round or many-sided, so the corners of `tray` are table
    floor_level: float | None = None  # the tray's grey level while its dice are well exposed
    corners: Corners | None = None  # of a tray that is no upright rectangle; `tray` is their box
    frame_size: tuple[int, int] | None = None  # the width and height that pixels are counted in
    plane: Plane | None = None
    view: str | None = None  # the tray as set-up saw it, to find it again: a JPEG in base 64
    empty: str | None = None  # the same view in colour, with no dice in the tray; likewise

    def with_tray(self, tray: Box, corners: Corners | None = None) -> "Calibration":
        """The keep strip moves and stretches with the tray."""
        outlined = replace(self, tray=tray, corners=corners, rounded=self.rounded and not corners)
        if self.strip is None:
            return outlined

        def moved(edge: float, axis: int) -> float:
            (low, high), (new_low, new_high) = self.tray[axis::2], tray[axis::2]
            return min(max(new_low + (edge - low) / (high - low) * (new_high - new_low), 0), 1)

        left, top, right, bottom = (moved(edge, n % 2) for n, edge in enumerate(self.strip))
        return replace(outlined, strip=(left, top, right, bottom))


def corners_of(box: Box) -> Corners:
    left, top, right, bottom = box
    return (left, top), (right, top), (right, bottom), (left, bottom)


def box_around(corners: Corners) -> Box:
    """Raises `ValueError` unless they go clockwise round a shape with no dent, inside the frame."""
    for n, (x, y) in enumerate(corners):
        (last_x, last_y), (next_x, next_y) = corners[n - 1], corners[n - 3]
        turns_right = (x - last_x) * (next_y - y) > (y - last_y) * (next_x - x)
        if not (turns_right and 0 <= x <= 1 and 0 <= y <= 1):
            raise ValueError("corners must go clockwise round the tray, each from 0 to 1")
    xs, ys = zip(*corners, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def contains(box: Box, x: float, y: float) -> bool:
    left, top, right, bottom = box
    return left <= x <= right and top <= y <= bottom
