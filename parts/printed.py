"""Each printed part, in its place in the assembly.

The foot, the post and the arm meet in halved joints, which bolts pull tight whatever the printer's
tolerance. The camera's mount or the phone's shelf goes on the end of the arm.
"""

from collections.abc import Callable
from dataclasses import dataclass

from manifold3d import Manifold

from parts import bought, puck
from parts.shapes import Point, Span, about, block, joined, rod

CAMERA_HEIGHT = 300  # of the lens, over the tray's floor
_BEAM, _PLATE, _BOSS, _LAP, _BRACE = 24, 5, 5, 40, 35
_ACROSS = about(0, _BEAM)
_LEFT, _RIGHT = (_ACROSS[0], 0.0), (0.0, _ACROSS[1])
_M2, _M2_5, _M3, _WOOD_SCREW = 2.4, 2.9, 3.4, 4.5  # holes

POST_Y = 130.0, 130.0 + _BEAM
CAMERA_Z = bought.TRAY_BOTTOM + CAMERA_HEIGHT - bought.CAMERA_LENS  # the back of its board
_MOUNT_Z = CAMERA_Z + _BOSS, CAMERA_Z + _BOSS + _PLATE
ARM_Z = _MOUNT_Z[1], _MOUNT_Z[1] + _BEAM
SHELF_Z = ARM_Z[1], ARM_Z[1] + _PLATE
_LOWER_LAP, _UPPER_LAP = (40.0, 40.0 + _LAP), (175.0, 175.0 + _LAP)
_HEAD_Y = 55.0, 90.0  # where the mount or the shelf meets the arm
_CRADLE_Y = POST_Y[0] - _PLATE, POST_Y[0]
_PI_CORNER = 28.0, _CRADLE_Y[0] - _BOSS, 110.0


@dataclass(frozen=True)
class Part:
    make: Callable[[], Manifold]
    turn: Point = (0, 0, 0)  # degrees, to lie on the printer's bed with no supports

    def for_printing(self) -> Manifold:
        turned = self.make().rotate(self.turn)
        x, y, z, *_ = turned.bounding_box()
        return turned.translate((-x, -y, -z))


def _lap_bolts(lap: Span) -> list[Manifold]:
    return [rod("x", _ACROSS, (sum(POST_Y) / 2, z), _M3) for z in (lap[0] + 8, lap[1] - 8)]


def _head_bolts() -> list[Manifold]:
    through = _MOUNT_Z[0], SHELF_Z[1]
    return [rod("z", through, (0, y), _M3) for y in (_HEAD_Y[0] + 7, _HEAD_Y[1] - 7)]


def _cradle_bolts() -> list[Manifold]:
    through = _CRADLE_Y[0], POST_Y[1]
    return [rod("y", through, (0, _PI_CORNER[2] + z), _M3) for z in (22, 50)]


def foot() -> Manifold:
    plate = block(about(0, 110), (118, 188), (0, 6))
    upright = block(_ACROSS, POST_Y, (0, _LOWER_LAP[0]))
    roots = (upright + block(about(0, 64), (120, 182), (0, 6))).hull()
    screws = (rod("z", (0, 6), (x, y), _WOOD_SCREW) for x in (-45, 45) for y in (128, 178))
    tongue = block(_LEFT, POST_Y, _LOWER_LAP)
    return plate + roots + tongue - joined([*screws, *_lap_bolts(_LOWER_LAP)])


def post() -> Manifold:
    whole = block(_RIGHT, POST_Y, (_LOWER_LAP[0], _UPPER_LAP[1]))
    middle = block(_ACROSS, POST_Y, (_LOWER_LAP[1], _UPPER_LAP[0]))
    bolts = *_lap_bolts(_LOWER_LAP), *_lap_bolts(_UPPER_LAP), *_cradle_bolts()
    return whole + middle - joined(bolts)


def arm() -> Manifold:
    leg = block(_LEFT, POST_Y, _UPPER_LAP) + block(_ACROSS, POST_Y, (_UPPER_LAP[1], ARM_Z[1]))
    reach = block(_ACROSS, (_HEAD_Y[0], POST_Y[1]), ARM_Z)
    y, z = POST_Y[0], ARM_Z[0]
    corners = (y, z), (y - _BRACE, z), (y, z - _BRACE)
    brace = Manifold.hull_points([(x, *corner) for x in _ACROSS for corner in corners])
    return leg + reach + brace - joined([*_lap_bolts(_UPPER_LAP), *_head_bolts()])


def camera_mount() -> Manifold:
    plate = block(about(0, 30), (-18, _HEAD_Y[1]), _MOUNT_Z)
    through = CAMERA_Z, _MOUNT_Z[1]
    bosses = joined(rod("z", through, at, 4.4) for at in bought.CAMERA_HOLES)
    screws = (rod("z", through, at, _M2) for at in bought.CAMERA_HOLES)
    return plate + bosses - joined([*screws, *_head_bolts()])


def cradle() -> Manifold:
    """It holds the Pi beside the post, upright, and leaves every socket and the card free."""
    length, width = bought.PI_SIZE
    back = -_BOSS - _PLATE, -_BOSS
    plate = block((_ACROSS[0] - _PI_CORNER[0], length - 15), (0, width), back)
    window = block((12, 53), (12, width - 12), back)  # for air
    bosses = joined(rod("z", (back[0], 0), at, 6.4) for at in bought.PI_HOLES)
    screws = joined(rod("z", (back[0], 0), at, _M2_5) for at in bought.PI_HOLES)
    return on_the_cradle(plate - window + bosses - screws) - joined(_cradle_bolts())


def phone_shelf() -> Manifold:
    """The phone lies on it with its camera end overhanging. The notches take rubber bands."""
    shelf = block((35, 125), (-60, 60), SHELF_Z)
    root = block(_ACROSS, _HEAD_Y, SHELF_Z) + block((35, 125), (55, 60), SHELF_Z)
    notches = (block(about(x, 5), (-60, -56), SHELF_Z) for x in (55, 105))
    slots = (block(about(x, 5), (58, _HEAD_Y[1]), SHELF_Z) for x in (55, 105))
    return shelf + root.hull() - joined([*notches, *slots, *_head_bolts()])


def on_the_cradle(solid: Manifold) -> Manifold:
    """From the Pi's own coordinates."""
    return solid.rotate((90, 0, 0)).translate(_PI_CORNER)


def ribbon_route() -> list[Point]:
    """Out of the Pi, across to the post, up it, and along under the arm."""
    x, y, z = _PI_CORNER
    along, up, out = bought.PI_CAMERA_SOCKET
    return [
        (x + along, y - out, z + up),
        (x + along - 8, y - out - 8, z + up),
        (0, y - out - 8, z + up),
        (0, POST_Y[0] - 1, _UPPER_LAP[0] + 20),
        (0, POST_Y[0] - 1, ARM_Z[0] - _BRACE),
        (0, POST_Y[0] - _BRACE, _MOUNT_Z[0] - 4),
        (0, 9.4, CAMERA_Z + 1),
    ]


PARTS = {
    "foot": Part(foot),
    "post": Part(post, (0, 90, 0)),
    "arm": Part(arm, (0, -90, 0)),
    "camera-mount": Part(camera_mount, (180, 0, 0)),
    "cradle": Part(cradle, (-90, 0, 0)),
    "phone-shelf": Part(phone_shelf),
    "puck-shell": Part(puck.shell, (180, 0, 0)),
    "puck-base": Part(puck.base),
}
