"""From image files, through the tracker and mock GPIO presses, to display images and scores."""

import json

import cv2

from hardware import gpio
from hardware.standins import MemoryDisplay
from scorer import Rules, legal_keeps
from scorer.box.outputs.panel import Panel
from scorer.box.replay import Replay
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.store.recordings.photos import load_photo
from scorer.store.recordings.recording import Press
from tests.support.images import assert_golden
from tests.support.paths import FIXTURES
from vision.calibrate.calibration import Calibration

PINS = {"roll": 6, "bank": 24}
TURNS = [
    ("111346", "roll", [0, 0]),
    ("125", "bank", [1150, 0]),
    ("223466", None, [1150, 0]),
    ("123456", "roll", [1150, 0]),
    ("234445", "bank", [3100, 0]),
    ("256663", "bank", [3100, 650]),
]


def play(reader, die_px, steps, rules, outputs=()):
    """Each step is an empty tray, a photo and a button. Yields before and after each press."""
    start = Saved(History.begin(["Ann", "Ben"], rules))
    replay = Replay.of(start, Calibration(die_px), reader, outputs)
    now, pins = 0.0, gpio.mock_pins()
    with gpio.buttons(PINS, pins, lambda name, down: replay.press(Press(now, name, down))):
        for empty, photo, button in steps:
            replay.show(empty, now)
            replay.show(photo, now + 1)
            replay.wait_until(now := now + 3)
            yield replay.keeper
            if button:
                pins.pin(PINS[button]).drive_low()
                now += 0.1
                pins.pin(PINS[button]).drive_high()
            yield replay.keeper
            now += 1


def play_turns(reader):
    def photo(name):
        return load_photo(FIXTURES / "turns" / f"{name}.jpg")[0]

    panel, steps = Panel(MemoryDisplay()), [(photo("empty"), photo(r), b) for r, b, _ in TURNS]
    for keeper in play(reader, 48, steps, Rules(), [panel]):
        assert keeper.questions == 0
        yield [player.score for player in keeper.referee.history.state.players], panel.image


def test_several_turns_from_rendered_photos(reader):
    played = list(play_turns(reader))
    assert [scores for scores, _ in played[1::2]] == [scores for _, _, scores in TURNS]
    for number, (_, image) in enumerate(played):
        assert_golden(image, f"turns-{number}")


def test_turns_from_real_photos(reader, real_dice):
    labels = map(json.loads, (real_dice / "photos.jsonl").read_text().splitlines())
    sixes = [label for label in labels if label["tier"] == "plain" and len(label["faces"]) == 6]
    right = 0
    for label in sixes:
        photo = load_photo(real_dice / label["file"])[0]
        empty = cv2.medianBlur(photo, 3 * label["die_px"] // 2 * 2 + 1)
        *_, keeper = play(reader, label["die_px"], [(empty, photo, "bank")], Rules(entry=0))
        state, keeps = keeper.referee.history.state, legal_keeps(label["faces"])
        assert not state.turns or state.players[0].score == (keeps[0].points if keeps else 0), label
        right += state.turns
    assert right >= 0.85 * len(sixes) > 0
