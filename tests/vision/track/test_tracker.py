"""The tracker's reports, on rendered play. test_accounts.py tests its reasoning without pixels."""

from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from vision.infer.reports import Lifted, Settled, Stir, Thrown
from vision.lab.render.looks import LOOKS
from vision.track import Tracker, watch_throws


class Table:
    """Films `play`, and keeps what the tracker says about it."""

    def __init__(self, reader, look="green felt", brisk=False, measured=True, **camera):
        self.play = Play(0, camera.get("strip", False), brisk)
        self.camera = FilmCamera(LOOKS[look], **camera)
        calibration = self.camera.calibration
        self.tracker = Tracker(
            reader, calibration if measured else replace(calibration, die_px=None)
        )
        self.reports = []

    def watch(self):
        """What has been done since the last call, in words."""
        frames = self.camera.frames(self.play.take())
        self.reports = [report for now, frame in frames for report in self.tracker.see(frame, now)]
        return [said(r) for r in self.reports if not isinstance(r, Settled) and r != Stir.TUMBLING]

    def begin(self, faces):
        """Throws these dice, and returns their ids by face."""
        self.play.throw(faces)
        assert self.watch() == ["Found", f"Thrown {faces}"]
        return self.ids()

    def ids(self):
        """Of the dice in the last report, by face."""
        return {one.die.face: one.id for one in self.reports[-1].dice}


def said(report):
    if isinstance(report, Stir):
        return str(report)
    faces = "".join(sorted(str(one.die.face) for one in getattr(report, "dice", ())))
    doubt = "" if getattr(report, "sure", True) else "?"
    return f"{type(report).__name__}{doubt} {faces}".strip()


def test_a_die_keeps_its_id_when_slid_lifted_and_put_back(reader):
    table = Table(reader, "skin-coloured floor")
    ids = table.begin("12345")
    table.play.slide("15")
    table.play.lift("23")
    table.play.put("2")
    # One die that is set down could also have been dropped, so that deed may be unsure.
    assert [deed.replace("Down?", "Down") for deed in table.watch()] == [
        "Moved 15",
        "Lifted 23",
        "PutDown 2",
    ]
    assert table.ids() == {face: ids[face] for face in (1, 2, 4, 5)}


def test_what_a_hand_did_without_leaving_is_reported_before_its_throw(reader):
    table = Table(reader, brisk=True)
    table.begin("1234")
    table.play.slide("1")
    table.play.lift("234")
    table.play.throw("566")
    table.play.wait(1)
    assert table.watch() == ["Moved 1", "Lifted 234", "Thrown 566"]


def test_a_hand_that_has_rested_long_leaves_no_ghost(reader):
    table = Table(reader, brisk=True)
    table.begin("1234")
    table.play.wait(12)
    table.play.brisk = False
    table.play.lift("1234")
    assert table.watch() == ["Lifted 1234"]
    assert not table.tracker.busy


@pytest.mark.parametrize("look", ["black felt", "low lamp"])
def test_a_leaning_die_that_has_not_stirred_is_not_reread_as_flat(reader, look):
    table = Table(reader, look)
    table.play.throw("23246", cocked=True)
    table.play.wait(2)
    assert [words.split()[0] for words in table.watch()] == ["Found", "Thrown"]
    assert [one.die.doubt for one in table.reports[-1].dice if one.die.doubt] == ["cocked"]


def test_a_rethrow_of_the_same_faces_is_a_throw_of_new_dice(reader):
    table = Table(reader)
    before = table.begin("23")
    table.play.lift()
    table.play.throw("23")
    assert table.watch() == ["Lifted 23", "Thrown 23"]
    assert not set(table.ids().values()) & set(before.values())


def test_a_struck_keeper_is_no_part_of_the_throw(reader):
    table = Table(reader)
    ids = table.begin("1")
    table.play.throw("2346", strike=True)
    assert table.watch() == ["Struck 1", "Thrown 2346"]
    assert table.ids()[1] == ids[1]


def test_a_die_that_rolls_into_the_strip_is_thrown(reader):
    table = Table(reader, strip=True)
    table.play.throw("123456", into_strip=True)
    assert table.watch() == ["Found", "Thrown 123456"]
    truly = [pose.face for pose in table.play.tray.dice.values() if table.play.tray.in_strip(pose)]
    assert sorted(one.die.face for one in table.reports[-1].dice if one.in_strip) == sorted(truly)


def test_dice_beside_the_tray_count_as_lifted(reader):
    table = Table(reader, table=2)
    table.begin("156")
    table.play.put_beside("15")
    assert table.watch() == ["Lifted 15"]


def test_raking_and_bumping_are_no_throws(reader):
    table = Table(reader)
    table.begin("234")
    table.play.rake("234")
    table.play.bump(2, to=6)
    assert table.watch() == ["Moved 234", "Struck 6"]


def test_an_upturned_cup_uncovers_all_its_dice_at_once(reader):
    table = Table(reader)
    table.play.upturn_cup("112346")
    assert table.watch() == ["Found", "Uncovered 112346"]


def test_after_darkness_only_the_dice_that_lie_as_before_keep_their_ids(reader):
    table = Table(reader)
    ids = table.begin("12")
    table.play.dark()
    table.play.lift("2")
    table.play.put("6")
    table.play.light()
    assert table.watch() == ["blink", "Blind", "Found 16"]
    found = {one.die.face: one.id for one in table.reports[2].dice}
    assert found[1] == ids[1]
    assert found[6] not in ids.values()


def test_empty_black_felt_is_not_darkness(reader):
    table = Table(reader, "black felt")
    assert table.watch() == ["Found"]


def test_after_a_gap_in_the_frames_the_dice_are_found_afresh(reader):
    table = Table(reader)
    table.begin("45")
    table.tracker.lose_sight()
    table.play.wait(1)
    assert table.watch() == ["Found 45"]


def test_a_shifted_view_keeps_the_ids_and_the_next_throw_counts(reader):
    table = Table(reader, table=2)
    ids = table.begin("135")
    table.play.shift_view(1.2)
    table.play.wait(1)
    assert table.watch() == ["shifted"]
    assert table.ids() == ids
    table.play.lift()
    table.play.throw("26")
    assert table.watch() == ["Lifted 135", "Thrown 26"]


@pytest.mark.parametrize("camera", [{"fps": 7.5}, {"fps": 30}, {"dropped": 0.3}], ids=str)
def test_no_frame_rate_is_assumed(reader, camera):
    table = Table(reader, **camera)
    table.begin("12456")
    table.play.slide("1")
    assert table.watch() == ["Moved 1"]


@pytest.mark.parametrize("die_px", [24, 50])
def test_the_first_throw_counts_though_the_size_of_the_dice_was_unknown(reader, die_px):
    Table(reader, measured=False, die_px=die_px).begin("2355")


def test_flicker_noise_and_a_soft_shadow_never_wake_the_reader(reader):
    table = Table(spy := Mock(wraps=reader))
    table.begin("36")
    table.play.wait(3)
    spy.reset_mock()
    across = np.linspace(0, 1, table.camera.size[0])[None, :, None]
    for now, frame in table.camera.frames(table.play.take()):
        light = (1 + 0.08 * np.sin(40 * now)) * (1 - 0.2 * np.sin(now + 3 * across) ** 2)
        assert table.tracker.see((frame * light).clip(0, 255).astype(np.uint8), now) == []
    assert spy.mock_calls == []
    assert not table.tracker.busy


def test_a_throw_that_shifts_the_view_still_counts(reader):
    table = Table(reader, table=2)
    ids = table.begin("1")
    table.play.throw("2346")
    jolt = table.play.throws[-1][0] - 0.4
    table.play.wait(1.5)
    reports = []
    for now, frame in table.camera.frames(table.play.take()):
        reports += table.tracker.see(np.roll(frame, 20 if now > jolt else 0, axis=1), now)
    assert Stir.SHIFTED in reports
    assert [said(report) for report in reports if isinstance(report, Thrown)] == ["Thrown 2346"]
    assert {one.die.face: one.id for one in reports[-1].dice}[1] == ids[1]


def test_a_die_under_a_resting_hand_has_not_been_lifted(reader):
    table = Table(reader, brisk=True)
    table.begin("1234")
    table.play.nudge("1")
    table.play.wait(3)
    table.watch()
    assert not any(isinstance(report, Lifted | Thrown) for report in table.reports)
    assert len(table.reports[-1].dice) == 4


def test_slow_motion_with_repeated_frames_waits_for_the_dice_to_stop(reader):
    play, camera = Play(0), FilmCamera(fps=24)
    play.throw("1246")
    frames = [frame for _, frame in camera.frames(play.take())]
    slowed = ((n / 30, frames[n // 4].copy()) for n in range(4 * len(frames)))
    (throw,) = watch_throws(slowed, die_px=32)
    assert (throw.faces, throw.sure) == ((1, 2, 4, 6), True)
