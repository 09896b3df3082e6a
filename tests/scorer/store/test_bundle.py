"""Recordings, as folders and as zips."""

import io
import shutil
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from scorer import FarkleError
from scorer.referee.memory import Memory
from scorer.store.recordings import bundle
from scorer.store.recordings.recording import Press, RecordingWriter, Shot, read_recording
from tests.scorer.store.games import game
from vision.calibrate.calibration import Calibration

START = replace(game(2), memory=Memory(lying=(1, 5)))
CALIBRATION = Calibration(60.0, symbol_face=1)
PRESS = '{"t": 0, "button": "bank", "down": true}'


@pytest.fixture
def folder(tmp_path):
    writer = RecordingWriter(tmp_path / "turn", CALIBRATION, START)
    writer.add(Shot.of(np.full((48, 64, 3), 90, np.uint8), 5.0))
    writer.add(Press(6.0, "bank", True))
    return tmp_path / "turn"


@pytest.mark.parametrize("form", ["folder", "packed", "zipped again with its folder"])
def test_a_recording_reads_the_same_in_any_form(folder, tmp_path, form):
    source = folder if form == "folder" else tmp_path / "turn.zip"
    if form == "packed":
        source.write_bytes(bundle.pack(folder, {"log.txt": "started"}))
    elif form != "folder":
        shutil.make_archive(tmp_path / "turn", "zip", tmp_path, "turn")
    recording = read_recording(source)
    still, press = recording.events
    assert (recording.start, recording.calibration) == (START, CALIBRATION)
    assert (still.load().shape, press) == ((48, 64, 3), Press(1.0, "bank", True))


def test_a_zip_holds_the_extras_and_follows_no_link(folder, tmp_path):
    (tmp_path / "preferences.json").write_text("secret")
    (folder / "link").symlink_to(tmp_path / "preferences.json")
    packed = zipfile.ZipFile(io.BytesIO(bundle.pack(folder, {"log.txt": "Zo\u00eb"})))
    assert packed.namelist() == ["0001.jpg", "events.jsonl", "recording.json", "log.txt"]
    assert packed.read("log.txt").decode() == "Zo\u00eb"


@pytest.mark.parametrize("name", ["../log.txt", "events.jsonl"])
def test_an_extra_can_neither_escape_nor_replace_a_file(folder, name):
    with pytest.raises(FarkleError, match="cannot be added"):
        bundle.pack(folder, {name: ""})


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"notes.txt": ""}, "one events.jsonl, not 0"),
        ({"a/events.jsonl": PRESS, "b/events.jsonl": PRESS}, "one events.jsonl, not 2"),
        ({"events.jsonl": PRESS, "../a.jpg": ""}, "outside the zip"),
        ({"/events.jsonl": PRESS}, "outside the zip"),
        ({"events.jsonl": '{"t": 0, "frame": "../a.jpg"}'}, "a.zip/events.jsonl:1: no frame"),
        ({"events.jsonl": PRESS, "big": "0" * 20_000}, "over the limit"),
        ({"events.jsonl": PRESS, "recording.json": '{"version": 99}'}, "newer release"),
        ({"events.jsonl": PRESS, "recording.json": '{"game": 7}'}, "bad game"),
        ({"events.jsonl": PRESS, "recording.json": '{"version": 2, "game": {}}'}, "bad game"),
    ],
)
def test_a_bad_zip_is_refused_with_its_cause(tmp_path, monkeypatch, members, cause):
    monkeypatch.setattr(bundle, "MAX_BYTES", 10_000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in members.items():
            file.writestr(name, text)
    with pytest.raises(FarkleError, match=cause):
        read_recording(tmp_path / "a.zip")


def test_a_zip_damaged_anywhere_is_refused_or_reads_the_same(folder, tmp_path):
    sound, path, refused = bundle.pack(folder, {}), tmp_path / "a.zip", 0
    index = sound.index(b"PK\1\2")  # the list of files has no checksum, so it gets more
    bits = [*range(0, 8 * index, 101), *range(8 * index, 8 * len(sound), 3)]
    for byte, bit in (divmod(each, 8) for each in bits):
        path.write_bytes(sound[:byte] + bytes([sound[byte] ^ 1 << bit]) + sound[byte + 1 :])
        try:
            assert read_recording(path).start == START
        except FarkleError:
            refused += 1
    assert refused > len(bits) / 3
