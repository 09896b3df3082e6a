"""Kinds of scene that the reader must cover. Each has a rendered fixture."""

from dataclasses import replace

from vision.render.scene import ORDINARY

_PLAIN = replace(
    ORDINARY,
    shape=(280, 360),
    clutter=0,
    walls=0,
    rim=0,
    harshness=0.4,
    surface="paper",
    glare="none",
    material="white",
)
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
            "low-contrast",
            "inlaid",
        )
    },
    **{
        name: replace(_PLAIN, surface=name)
        for name in ("dirty-felt", "patterned", "grille", "carpet", "wood")
    },
    **{
        f"glare-{name}": replace(_PLAIN, glare=name, material="coloured")
        for name in ("sheen", "ring", "spot", "streak")
    },
    "red-pips": replace(_PLAIN, red_pips=True),
    "touching": replace(_PLAIN, touching=1),
    "side-faces": replace(_PLAIN, max_tilt=0.6),
    "clutter": replace(_PLAIN, clutter=1),
    "walls": replace(_PLAIN, walls=1),
    "box-rim": replace(_PLAIN, rim=1),
    "lint-and-no-dice": replace(_PLAIN, surface="dirty-felt", count=0),
    "cocked": replace(_PLAIN, cocked=1, touching=0),
    "stacked": replace(_PLAIN, stacked=1, count=3),
    "cut": replace(_PLAIN, margin=0, shape=(160, 160), count=4),
    "covered": replace(_PLAIN, hand=1),
    "symbol": replace(_PLAIN, blank=1, count=1),
}
FAULTS = ("cocked", "stacked", "cut", "covered", "symbol")
