"""What is made of an episode, with no rules to help."""

from dataclasses import replace

import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from tests.support.episodes import RECORDING, Scene, taped
from tests.vision.track.test_tracker import said
from vision.infer.accounts import Narrator, Past, explain
from vision.infer.reports import Found, Settled, Stir
from vision.track import Tracker


def told(observations):
    narrator = Narrator()
    reports = [report for seen in observations for report in narrator.tell(seen)]
    return [said(report) for report in reports if not isinstance(report, Found | Settled | Stir)]


HABITS = {
    "slid": (lambda s: s.slide("1"), ["Moved 1"]),
    "lifted": (lambda s: s.take("23"), ["Lifted 23"]),
    "covered": (lambda s: s.cover("2"), []),
    "the same faces thrown": (lambda s: s.take("23").fly("23"), ["Lifted 23", "Thrown 23"]),
    "a cup": (lambda s: s.take("23").appear("456", 1, 2), ["Lifted 23", "Uncovered 456"]),
    "bumped": (
        lambda s: s.take("3", handled=False, touched=False).appear("3"),
        ["Struck 3"],
    ),
    "hardly seen to fly": (lambda s: s.take("3").fly("3", frames=2), ["Lifted? 3", "Thrown? 3"]),
}


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_has_its_account(habit):
    act, deeds = HABITS[habit]
    scene = Scene()
    thrown = scene.fly("123").settle()
    assert told([*thrown, *act(scene).settle()]) == ["Thrown 123", *deeds]


def test_accounts_come_cheapest_first_and_the_same_every_time():
    scene = Scene()
    past = explain(scene.fly("1233").end(), Past())[0].past
    episode = scene.take("33").fly("3", frames=2).end()
    costs = [account.cost for account in explain(episode, past)]
    assert len(costs) > 1
    assert costs == sorted(costs)
    assert explain(episode, past) == explain(episode, past)


def test_a_die_that_is_read_twice_is_one_die():
    episode = Scene().fly("12").end()
    twice = replace(episode, stays=(*episode.stays, replace(episode.stays[0], id=3)))
    assert told([twice]) == ["Thrown 12"]


@pytest.mark.parametrize("faces", ["2", "22346"])
@pytest.mark.parametrize("seed", range(16))
def test_a_throw_that_is_snatched_up_is_never_passed_over(reader, faces, seed):
    recorded = None
    if RECORDING:
        play, camera = Play(seed, brisk=seed % 4 == 3), FilmCamera()
        play.throw(faces, snatched=True)
        play.wait(2)
        tracker = Tracker(reader, camera.calibration)
        frames = camera.frames(play.take())
        recorded = [(now, seen) for now, frame in frames for seen in tracker.observe(frame, now)]
    first = told(seen for _, seen in taped(f"snatched-{faces}-{seed}", recorded))[0]
    assert first in ("Missed", f"Thrown {faces}") or first.startswith("Thrown?")
