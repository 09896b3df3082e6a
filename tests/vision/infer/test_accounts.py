"""What is made of an episode, with no rules to help."""

from dataclasses import replace

import pytest

from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from tests.support.episodes import Scene
from tests.vision.track.test_tracker import said
from vision.infer.accounts import Narrator, Past, explain
from vision.infer.reports import Found, Settled, Stir
from vision.infer.signs import WEIGHTS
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
}


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_has_its_account(habit):
    act, deeds = HABITS[habit]
    scene = Scene()
    thrown = scene.fly("123").settle()
    assert told([*thrown, *act(scene).settle()]) == ["Thrown 123", *deeds]


def test_the_longer_a_die_is_seen_to_fly_the_surer_its_throw():
    def story(frames):
        scene = Scene()
        return told([*scene.fly("123").settle(), *scene.take("3").fly("3", frames).settle()])[1:]

    lasts = [deeds[-1].split()[0] if deeds else "" for deeds in map(story, range(1, 9))]
    assert lasts[0] != "Thrown"
    assert lasts[lasts.index("Thrown") - 1] == "Thrown?"
    assert set(lasts[lasts.index("Thrown") :]) == {"Thrown"}


def test_the_weights_decide_which_account_comes_first():
    scene = Scene()
    past = explain(scene.fly("1233").end(), Past())[0].past
    episode = scene.take("3").fly("3", frames=2).end()
    doubting, trusting = ({**WEIGHTS, "throw": cost} for cost in (20, -20))
    assert explain(episode, past, doubting)[0].throw is None
    assert explain(episode, past, trusting)[0].rolled == (3,)


def test_dice_that_lie_on_a_hand_are_no_throw():
    scene = Scene()
    assert told(scene.appear("123456", aloft=0.99).settle()) == []


def test_a_die_that_is_read_twice_is_one_die():
    episode = Scene().fly("12").end()
    twice = replace(episode, stays=(*episode.stays, replace(episode.stays[0], id=3)))
    assert told([twice]) == ["Thrown 12"]


@pytest.mark.parametrize("faces", ["2", "22346"])
@pytest.mark.parametrize("seed", range(4))
def test_a_throw_that_is_snatched_up_is_never_passed_over(reader, faces, seed):
    play, camera = Play(seed, brisk=seed == 3), FilmCamera()
    play.throw(faces, snatched=True)
    play.wait(2)
    tracker = Tracker(reader, camera.calibration)
    frames = camera.frames(play.take())
    first = told(seen for now, frame in frames for seen in tracker.observe(frame, now))[0]
    assert first in ("Missed", f"Thrown {faces}", f"Thrown? {faces}")
