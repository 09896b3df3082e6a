"""`farkle watch`."""

from argparse import Namespace

from scorer.box.camera.sources import frames_of
from scorer.cli.common import die_px_from, report, symbol_face_from
from scorer.core import phrases
from vision.track import watch_throws


def watch(arguments: Namespace) -> None:
    die_px, symbol_face = die_px_from(arguments), symbol_face_from(arguments)
    for throw in watch_throws(frames_of(arguments.video), die_px, symbol_face):
        now, faces = throw.time, list(throw.faces)
        values = {"frame": throw.frame, "time": round(now, 2), "sure": throw.sure, "faces": faces}
        line = f"{now:7.2f} s  {phrases.spaced(faces)}"
        report(arguments, values, line if throw.sure else f"{line}  unsure")
