"""The colours and the lamp of a rendered table."""

from dataclasses import dataclass, field

from vision.arrays import Array
from vision.lab.render.style import Style, plain_style
from vision.lab.render.texture import bgr

IVORY = plain_style(bgr(0.9, 0.96, 0.98), bgr(0.08, 0.07, 0.07))
RED = plain_style(bgr(0.12, 0.1, 0.74), bgr(0.93, 0.95, 0.96))
BLUE = plain_style(bgr(0.62, 0.27, 0.1), bgr(0.93, 0.95, 0.96))


@dataclass(frozen=True, eq=False)
class Look:
    """A tray, its dice, a player's arm and the lamp. By default, ivory dice on green felt."""

    floor: Array = field(default_factory=lambda: bgr(0.24, 0.37, 0.1))
    wall: Array = field(default_factory=lambda: bgr(0.16, 0.28, 0.45))
    table: Array = field(default_factory=lambda: bgr(0.42, 0.55, 0.66))
    dice: Style = IVORY
    skin: Array = field(default_factory=lambda: bgr(0.56, 0.67, 0.88))
    sleeve: Array = field(default_factory=lambda: bgr(0.5, 0.33, 0.24))
    lamp: tuple[float, float] = (-0.43, -0.55)  # where it hangs, in units of its height
    grain: float = 0.035  # of the floor


_TAN = bgr(0.45, 0.59, 0.79)
LOOKS = {
    "green felt": Look(),
    "skin-coloured floor": Look(floor=_TAN * 0.95, skin=_TAN, dice=RED, lamp=(0.5, -0.3)),
    "black felt": Look(
        floor=bgr(0.1, 0.09, 0.09),
        wall=bgr(0.15, 0.15, 0.17),
        skin=bgr(0.19, 0.26, 0.4),
        sleeve=bgr(0.11, 0.1, 0.1),
        lamp=(0.2, 0.5),
        grain=0.12,
    ),
    "low lamp": Look(floor=bgr(0.76, 0.8, 0.82), dice=BLUE, lamp=(-1.5, 0.5), grain=0.015),
}
