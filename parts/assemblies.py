"""The two things that can be built, each as its solids by name."""

from dataclasses import dataclass

from manifold3d import Manifold

from parts import bought, printed
from parts.shapes import Point


@dataclass(frozen=True)
class Assembly:
    solids: dict[str, Manifold]
    lens: Point
    field: tuple[float, float]  # degrees, along the tray and across it


def box() -> Assembly:
    electronics = {
        "Pi": printed.on_the_cradle(bought.pi()),
        "sockets": printed.on_the_cradle(bought.sockets()),
        "display": printed.on_the_cradle(bought.display()),
        "camera": bought.camera().translate((0, 0, printed.CAMERA_Z)),
    }
    lens = 0, 0, printed.CAMERA_Z + bought.CAMERA_LENS
    return Assembly(_frame("camera-mount", "cradle") | electronics, lens, bought.CAMERA_FIELD)


def phone_stand() -> Assembly:
    phone = bought.phone().translate((0, 0, printed.SHELF_Z[1]))
    lens = 0, 0, phone.bounding_box()[2]
    return Assembly(_frame("phone-shelf") | {"phone": phone}, lens, bought.PHONE_FIELD)


def _frame(*more: str) -> dict[str, Manifold]:
    parts = {name: printed.PARTS[name].make() for name in ("foot", "post", "arm", *more)}
    return {"board": bought.BOARD, "tray": bought.tray()} | parts
