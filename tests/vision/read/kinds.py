"""Kinds of scene that the reader must cover. The tests render several of each."""

import itertools
import zlib
from dataclasses import replace

import numpy as np

from vision.lab.render.scene import ORDINARY, draw_scene
from vision.lab.train.dataset import OPEN, TESTING

_PLAIN = replace(
    ORDINARY,
    shape=(200, 240),
    count=4,
    clutter=0,
    walls=0,
    rim=0,
    monogram=0,
    harshness=0.2,
    surface="paper",
    glare="none",
    material="white",
)
PRINTED = ("board", "printed", "handwriting", "drawings", "text", "lid", "checks", "dots")
KINDS = {
    **{
        name: replace(_PLAIN, material=name)
        for name in (
            "white",
            "coloured",
            "black",
            "wooden",
            "marbled",
            "translucent",
            "clear",
            "low-contrast",
            "inlaid",
        )
    },
    **{
        name: replace(_PLAIN, surface=name)
        for name in ("dirty-felt", "patterned", "grille", "carpet", "wood", *PRINTED)
    },
    **{
        f"glare-{name}": replace(_PLAIN, glare=name, material="coloured")
        for name in ("sheen", "ring", "spot", "streak", "bloom")
    },
    "red-pips": replace(_PLAIN, red_pips=True),
    "touching": replace(_PLAIN, touching=1),
    "side-faces": replace(_PLAIN, max_tilt=0.6),
    "clutter": replace(_PLAIN, clutter=1),
    "walls": replace(_PLAIN, walls=1),
    "box-rim": replace(_PLAIN, rim=1),
    "lint-and-no-dice": replace(_PLAIN, surface="dirty-felt", count=0),
    "coins-and-polyhedra": replace(_PLAIN, solids=1, count=2),
    "monograms": replace(_PLAIN, monogram=1),
    "low-camera": replace(_PLAIN, oblique=1, touching=0),
    "in-line": replace(_PLAIN, oblique=1, touching=1, in_line=1, count=2),
    "in-a-hand": replace(_PLAIN, held=1, count=2),
    "cup": replace(_PLAIN, cup=1, count=1),
}
LOGOS = replace(_PLAIN, logo=0.5)
FAULTS = {
    "cocked": replace(_PLAIN, cocked=1, touching=0),
    "stacked": replace(_PLAIN, stacked=1, count=3),
    "cut": replace(_PLAIN, margin=0, shape=(160, 160), count=4),
    "covered": replace(_PLAIN, hand=1),
}
WASHERS = replace(_PLAIN, solids=1, solid="washer", count=0, surface="dirty-felt")
BLANK = replace(_PLAIN, blank=1, count=2)
FLYING = replace(_PLAIN, flying=1, count=2)


def scenes(recipe, count):
    seed = zlib.crc32(repr(recipe).encode())  # or every kind would have the same light
    return (draw_scene(np.random.default_rng([TESTING, seed, n]), recipe) for n in range(count))


def legible_scenes(recipe, count):
    """Those in which the light has left every die in view."""
    whole = (s for s in scenes(recipe, 99) if all(die.visible > OPEN for die in s.dice))
    return itertools.islice(whole, count)


def faces_of(scene, symbol_face=None):
    faces = (symbol_face if die.logo else die.pose.face for die in scene.dice)
    return tuple(sorted(face for face in faces if face))
