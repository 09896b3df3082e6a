"""The few solids that everything is made of."""

from collections.abc import Iterable

from manifold3d import Manifold, OpType

Span = tuple[float, float]
Point = tuple[float, float, float]
_SIDES = 24


def block(x: Span, y: Span, z: Span) -> Manifold:
    return Manifold.hull_points([(a, b, c) for a in x for b in y for c in z])


def rod(axis: str, span: Span, at: tuple[float, float], diameter: float) -> Manifold:
    """Along "x", "y" or "z". `at` gives the other two coordinates, in that order."""
    upright = Manifold.cylinder(span[1] - span[0], diameter / 2, diameter / 2, _SIDES)
    if axis == "x":
        return upright.rotate((0, 90, 0)).translate((span[0], *at))
    if axis == "y":
        return upright.rotate((-90, 0, 0)).translate((at[0], span[0], at[1]))
    return upright.translate((*at, span[0]))


def joined(solids: Iterable[Manifold]) -> Manifold:
    return Manifold.batch_boolean(list(solids), OpType.Add)


def about(middle: float, width: float) -> Span:
    return middle - width / 2, middle + width / 2
