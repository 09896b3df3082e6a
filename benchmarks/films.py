"""Rendered films.

Each film is two turns of play, made apart from this project with MuJoCo's physics and a stiff hand,
and is not part of it. It is replayed through the whole box. It is clean if every score is right and
nothing was asked, and wrong if a score was wrong with no question, or a roll was miscounted before
the first question. No weight was fitted to any film, but all of them guided the design. Those in
`fresh` have new trays, dice and seeds, and did so least: two of them prompted one sign.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import cv2

from benchmarks.report import Report
from hardware.protocols import FPS
from scorer.box.replay import Replay
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.files.calibration import as_calibration
from scorer.store.recordings.recording import Press
from vision.arrays import Frame
from vision.read.reader import Reader


def events(film: Path, every: int) -> Iterator[Press | tuple[Frame, float]]:
    packed = film / "frames.mp4"
    video = cv2.VideoCapture(str(packed)) if packed.exists() else None
    for event in map(json.loads, (film / "events.jsonl").read_text().splitlines()):
        if "button" in event:
            yield Press(**event)
            continue
        frame = video.read()[1] if video else cv2.imread(str(film / event["frame"]))
        assert frame is not None, f"cannot read {film / event['frame']}"
        if round(event["t"] * FPS) % every == 0:
            yield frame, event["t"]


def verdict(film: Path, every: int, reader: Reader) -> str:
    truth, about = json.loads((film / "truth.json").read_text()), film / "recording.json"
    calibration = as_calibration(json.loads(about.read_text())["calibration"], about)
    box = Replay.of(Saved(History.begin(truth["scores"], Rules(entry=0))), calibration, reader)
    for event in events(film, every):
        if isinstance(event, Press):
            box.press(event)
        else:
            box.show(*event)
    box.play([])
    referee = box.keeper.referee
    game, rolls = referee.history.state, referee.unasked_rolls
    if referee.asked:
        true = [tuple(throw["faces"]) for throw in truth["throws"]]
        return "asked" if rolls == true[: len(rolls)] else "wrong"
    right = (game.scores, game.player.name, game.roll) == (truth["scores"], truth["player"], ())
    return "clean" if right else "wrong"


def main() -> Report:
    parser = argparse.ArgumentParser()
    parser.add_argument("folders", nargs="+", type=Path, help="of films")
    parser.add_argument("--slow", nargs="*", type=Path, default=[], help="also at half the frames")
    options, report, reader = parser.parse_args(), Report(), Reader()
    for every, folders in ((1, options.folders), (2, options.slow)):
        for folder in folders:
            name = folder.name + ", every other frame" * (every == 2)
            films = sorted(truth.parent for truth in folder.glob("*/truth.json"))
            verdicts = {film.name: verdict(film, every, reader) for film in films}
            print({film: how for film, how in verdicts.items() if how != "clean"})
            counts = Counter(verdicts.values())
            clean = 100 * counts["clean"] / len(films)
            report.line(f"{name}: clean, of {len(films)}", clean, "%", least=100 - 10 * every)
            report.line(f"{name}: wrong", counts["wrong"], most=0)
    return report


if __name__ == "__main__":
    cv2.setNumThreads(1)
    raise SystemExit(main().missed)
