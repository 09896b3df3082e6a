"""What the printed parts must fit: sizes, holes and fields of view.

The makers' drawings were read at second hand, from these transcriptions:

- The Pi's 58 by 49 mm holes: KiCad's footprint library (Module.pretty). Its outline and sockets:
  SporePrint's pi5_dims.scad, which follows Raspberry Pi's drawing of the Pi 5.
- The camera's board: NopSCADlib (vitamins/cameras.scad), for the Camera Module 2. Raspberry Pi's
  documentation says that the Module 3 has the same board and holes, and gives its depth and field.

The sizes of the Display HAT Mini, of a phone and of an arcade button, and a phone's field,
are estimates.
"""

from manifold3d import Manifold

from parts.shapes import about, block, joined, rod

TRAY_FLOOR, TRAY_WALL, TRAY_DEPTH, TRAY_BOTTOM = (240, 170), 8, 30, 3
BOARD = block(about(0, 300), (-105, 195), (-12, 0))
RIBBON_LENGTH = 500

# Seen from above, from the corner between the card and the power socket. Z is from its underside.
PI_SIZE = 85, 56
PI_HOLES = [(x, y) for y in (3.5, 52.5) for x in (3.5, 61.5)]
PI_CAMERA_SOCKET = 48.7, 8.5, 5.5
_PI_TOP, _STANDOFF = 1.4, 10

# From the lens's axis, with the ribbon leaving towards +Y. Z is from the back of its board.
CAMERA_HOLES = [(x, y) for y in (-12.5, 0) for x in (-10.5, 10.5)]
CAMERA_LENS = -8.75
CAMERA_FIELD = 66, 41  # degrees
PHONE_FIELD = 60, 36  # on the narrow side for a phone's main camera, filming at 16:9
BUTTON_HOLE, CABLE = 30, 5  # across


def tray() -> Manifold:
    x, y = (about(0, side + 2 * TRAY_WALL) for side in TRAY_FLOOR)
    return block(x, y, (0, TRAY_BOTTOM + TRAY_DEPTH)) - inside_of_tray()


def inside_of_tray() -> Manifold:
    x, y = (about(0, side) for side in TRAY_FLOOR)
    return block(x, y, (TRAY_BOTTOM, TRAY_BOTTOM + TRAY_DEPTH))


def pi() -> Manifold:
    outline = (0, PI_SIZE[0]), (0, PI_SIZE[1])
    board = block(*outline, (0, _PI_TOP)) - joined(rod("z", (-1, 2), at, 2.7) for at in PI_HOLES)
    pads = joined(rod("z", (-3, 0), at, 8.8) for at in PI_HOLES)
    solder = block((1, 84), (1, 55), (-2, 0)) - pads
    return board + solder + block((-1.8, 14), (22.5, 33.6), (-1.4, 0))  # and the card


def sockets() -> Manifold:
    """Ethernet and USB, and the power supply's plug."""
    along_the_end = ((2.2, 18.2), 13.9), ((21.7, 36.3), 16.4), ((39.7, 54.3), 16.4)
    ends = (block((67, 88.3), y, (_PI_TOP, _PI_TOP + height)) for y, height in along_the_end)
    power = block(about(11.2, 12.4), (-30, -1.4), about(_PI_TOP + 1.7, 6.5))
    return joined([*ends, power, block((6.8, 15.6), (-1.4, 6), (_PI_TOP, _PI_TOP + 3.2))])


def display() -> Manifold:
    low = _PI_TOP + _STANDOFF
    header = block((7.1, 57.8), (50, 55), (_PI_TOP, low))
    buttons = (
        block(about(x, 4), about(y, 5), (low, low + 4)) for x in (3.5, 61.5) for y in (31, 44)
    )
    screen = block((7.5, 57.5), (21.5, 55.5), (low, low + 4))
    return joined([header, block((0, 65.5), (21, 56), (low, low + 1.6)), screen, *buttons])


def camera() -> Manifold:
    board = block(about(0, 25), (-14.5, 9.4), (-1.1, 0))
    board -= joined(rod("z", (-2, 1), at, 2.2) for at in CAMERA_HOLES)
    lens = block(about(0, 11), about(0, 11), (CAMERA_LENS, -1.1))
    return board + lens + block(about(0, 21), (3.9, 9.4), (0, 2.75))  # and the ribbon's socket


def button() -> Manifold:
    """A snap-in arcade button, from the face of its panel, with room for the plugs on its tabs."""
    body = rod("z", (-18, 0), (0, 0), BUTTON_HOLE - 0.5) + block((-8, 8), (-4, 4), (-39, -18))
    return body + rod("z", (0, 3.5), (0, 0), 33.5) + rod("z", (3.5, 7.5), (0, 0), 25)


def phone() -> Manifold:
    """Screen up, with its lens at the origin, near a corner. The lenses stand out from its back."""
    return block((-18, 132), (-18, 55), (0, 8)) + block((-14, 26), (-14, 30), (-3, 0))
