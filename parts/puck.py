"""Roll and Bank on a cable, for whoever sits furthest from the box.

Two arcade buttons snap into the shell, and the base screws on below. Its origin is the middle of
its underside.
"""

from manifold3d import Manifold

from parts import bought
from parts.shapes import Span, about, block, joined, rod

BUTTONS = {"Roll": (-25.0, 0.0), "Bank": (25.0, 0.0)}  # far enough apart for a flat hand
WALL, HEIGHT = 3, 44
_CORNERS = [(x, y) for x in (-46, 46) for y in (-21, 21)]
_RADIUS = 9
_PILOT, _SCREW = 2.5, 3.4  # holes
_SLACK = 0.3


def shell() -> Manifold:
    inside = WALL, HEIGHT - WALL
    walls = _rounded((WALL, HEIGHT), _RADIUS) - _rounded(inside, _RADIUS - WALL)
    pillars = joined(rod("z", inside, at, 2 * _RADIUS - WALL) for at in _CORNERS)
    pilots = (rod("z", (WALL, WALL + 14), at, _PILOT) for at in _CORNERS)
    hole = bought.BUTTON_HOLE + _SLACK
    holes = (rod("z", (inside[1], HEIGHT), at, hole) for at in BUTTONS.values())
    notch = block((45, 60), about(0, bought.CABLE + _SLACK), (WALL, WALL + bought.CABLE + _SLACK))
    return walls + pillars - joined([*pilots, *holes, notch])


def base() -> Manifold:
    return _rounded((0, WALL), _RADIUS) - joined(rod("z", (0, WALL), at, _SCREW) for at in _CORNERS)


def assembled() -> dict[str, Manifold]:
    buttons = {name: bought.button().translate((*at, HEIGHT)) for name, at in BUTTONS.items()}
    cable = rod("x", (45, 95), (0, WALL + bought.CABLE / 2), bought.CABLE)
    return {"puck-shell": shell(), "puck-base": base(), "cable": cable} | buttons


def _rounded(z: Span, radius: float) -> Manifold:
    return joined(rod("z", z, at, 2 * radius) for at in _CORNERS).hull()
