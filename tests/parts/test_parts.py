"""The printable parts: as files for a printer, and put together."""

import math
import re
from itertools import combinations, pairwise

import numpy as np
import pytest
import trimesh
from manifold3d import Manifold

from parts import assemblies, bought, printed, puck
from parts.__main__ import write_stl
from parts.shapes import about, block, rod
from tests.support.paths import ROOT

BED = 180
NOTHING = 0.05  # cubic millimetres, which rounding can leave between faces that touch
TURNS = {"x": (0, -90, 0), "y": (90, 0, 0), "z": (0, 0, 0)}  # which stand that axis upright
JOINTS = [
    ("foot", "post", "x", 0, 2),
    ("arm", "post", "x", 0, 2),
    ("cradle", "post", "y", printed.POST_Y[0], 2),
    ("Pi", "cradle", "y", printed.POST_Y[0] - 10, 4),
    ("camera", "camera-mount", "z", printed.CAMERA_Z, 4),
    ("camera-mount", "arm", "z", printed.ARM_Z[0], 2),
    ("arm", "phone-shelf", "z", printed.ARM_Z[1], 2),
    ("puck-base", "puck-shell", "z", puck.WALL, 4),
]


@pytest.fixture(scope="module", params=[assemblies.box, assemblies.phone_stand])
def assembly(request):
    return request.param()


@pytest.mark.parametrize("name", printed.PARTS)
def test_each_file_is_one_watertight_solid_that_prints_on_the_bed_unsupported(name, tmp_path):
    mesh = trimesh.load(write_stl(name, tmp_path))
    assert mesh.is_volume and len(printed.PARTS[name].make().decompose()) == 1
    assert max(mesh.extents) <= BED
    faces_down, on_the_bed = mesh.face_normals[:, 2] < -0.72, mesh.triangles_center[:, 2] < 0.01
    assert mesh.area_faces[faces_down & on_the_bed].sum() > 2000
    overhangs = mesh.triangles[faces_down & ~on_the_bed]
    assert (np.ptp(overhangs[..., :2], axis=1).min(axis=1) < 1).all()  # only the roofs of holes


def collisions(solids):
    pairs = combinations(solids.items(), 2)
    return [(a, b) for (a, one), (b, other) in pairs if (one ^ other).volume() > NOTHING]


def test_nothing_collides(assembly):
    assert collisions(assembly.solids) == []


def test_the_puck_holds_its_buttons_and_its_cable():
    solids = puck.assembled()
    assert collisions(solids) == []
    for name in puck.BUTTONS:  # the rim stops each from falling in
        assert (solids[name].translate((0, 0, -1)) ^ solids["puck-shell"]).volume() > 100


def holes_in(solid, axis, at):
    """The middles of the small holes in a cut across the axis."""
    outlines = solid.rotate(TURNS[axis]).slice(at).to_polygons()
    small = (outline for outline in outlines if np.ptp(outline, axis=0).max() < 4)
    return {
        tuple(((o.min(0) + o.max(0)) / 2).round(1)) for o in small if np.ptp(o, axis=0).min() > 2
    }


@pytest.mark.parametrize(("lower", "upper", "axis", "face", "screws"), JOINTS)
def test_mating_parts_meet_with_their_holes_in_line(lower, upper, axis, face, screws):
    solids = assemblies.box().solids | assemblies.phone_stand().solids | puck.assembled()
    shared = holes_in(solids[lower], axis, face - 0.1) & holes_in(solids[upper], axis, face + 0.1)
    assert len(shared) == screws


@pytest.mark.parametrize(
    ("thread", "nut", "through", "axis"),
    [
        ("M2", 1.6, ("camera", "camera-mount"), "z"),
        ("M3", 3.4, ("camera-mount", "arm"), "z"),  # with two washers
        ("M3", 3.4, ("cradle", "post"), "y"),
        ("M2.5", 2.0, ("Pi", "cradle"), "y"),
    ],
)
def test_the_screws_on_the_shopping_list_reach_their_nuts(thread, nut, through, axis):
    guide = (ROOT / "docs/builders/build.md").read_text()
    length = int(re.search(rf"{thread}\N{{MULTIPLICATION SIGN}}(\d+)", guide)[1])
    one, other = (assemblies.box().solids[name].rotate(TURNS[axis]) for name in through)
    face = next(face for a, b, _, face, _ in JOINTS if (a, b) == through)
    at = min(holes_in(one, "z", face - 0.1) & holes_in(other, "z", face + 0.1))
    clamped = (one + other) ^ rod("z", (-500, 500), at, float(thread[1:]) + 1.2)
    *_, bottom, _, _, top = clamped.bounding_box()
    assert length - 6 < top - bottom + nut <= length


def test_the_camera_sees_the_whole_tray_and_nothing_but_the_tray_and_the_board(assembly):
    x, y, z = assembly.lens
    across, along = (2 * z * math.tan(math.radians(angle / 2)) for angle in assembly.field)
    ground = block(about(x, across), about(y, along), (-0.01, 0))
    view = Manifold.hull_points([assembly.lens, *ground.to_mesh().vert_properties])
    assert (assembly.solids["tray"] - view).volume() < NOTHING
    in_view = {name for name, solid in assembly.solids.items() if (solid ^ view).volume() > NOTHING}
    assert in_view == {"tray", "board"}


def test_the_ribbon_reaches_with_some_to_spare():
    route = sum(math.dist(a, b) for a, b in pairwise(printed.ribbon_route()))
    assert route + 50 < bought.RIBBON_LENGTH
