"""Test my dice: its advice on rendered throws, its counting, and its pages."""

from types import SimpleNamespace

import numpy as np
import pytest

from scorer.box.setup.findings import Cause, findings
from scorer.box.setup.tally import TrialTally, TrialThrow
from scorer.box.setup.trial import Trial
from tests.support.rigs import RIGS, try_dice
from vision.calibrate.calibration import Calibration
from vision.calibrate.survey import Survey
from vision.infer.reports import Missed, PutDown, Reread, Thrown, Tracked
from vision.read.reading import Die, Doubt, Reading

FELT = Survey(np.full((60, 100, 3), 90, np.uint8), (1000, 600), Reading(), None)


@pytest.mark.parametrize(
    ("rig", "throws", "cause", "words"),
    [
        ("dim", 1, Cause.LAMP, "Too dark"),
        ("blown", 1, Cause.LAMP, "Glare"),
        ("out of focus", 2, Cause.FOCUS, "Out of focus"),
        ("glare", 5, Cause.PLACE, "Glare in the top right corner"),
        ("shadow", 5, Cause.PLACE, "Shadow in the bottom left corner"),
        ("worn 3", 8, Cause.FACE, "⚂ is seldom read"),
        ("leaning", 3, Cause.LEANING, "Dice lean"),
        ("five dice", 2, Cause.MISSING, "Throw all six"),
    ],
)
def test_each_rendered_fault_gets_its_advice(reader, rig, throws, cause, words):
    found = try_dice(RIGS[rig], reader, throws).findings
    assert {finding.cause for finding in found} <= {cause, Cause.LAMP if rig == "glare" else cause}
    assert words in found[-1].text


def test_a_sound_rig_gets_none(reader):
    trial = try_dice(RIGS["black felt"], reader, 3)
    assert trial.page().text == "Sure of 3 of 3 throws. Nothing to change"


def tracked(faces, first_id=1, doubt=None):
    return tuple(
        Tracked(first_id + n, Die(int(face), 100 * n, 300, 40, doubt=doubt))
        for n, face in enumerate(faces)
    )


def test_a_late_die_and_a_second_look_belong_to_their_throw():
    tally = TrialTally()
    tally.hear(Thrown(tracked("12345")), 1.0)
    tally.hear(Thrown(tracked("6", 6, Doubt.COCKED)), 1.8)
    assert [throw.sure for throw in tally.throws] == [False]
    tally.hear(Reread(tracked("6", 6)), 2.5)
    tally.hear(PutDown(tracked("1", 7)), 4.0)
    tally.hear(PutDown(tracked("123456", 8)), 6.0)
    tally.hear(Missed(), 9.0)
    assert [throw.sure for throw in tally.throws] == [True, False, False]


def evening(seed, doubt=lambda die, rng: None, seen=True):
    """Twenty fair throws, spread over the tray."""
    rng, throws = np.random.default_rng(seed), []
    for _ in range(20):
        spots = [(int(rng.integers(1, 7)), *rng.uniform(0, (1000, 600)), 40) for _ in range(6)]
        dice = [Die(*spot, doubt=doubt(Die(*spot), rng)) for spot in spots]
        throws.append(TrialThrow(0, dict(enumerate(dice)), seen))
    return findings(TrialTally(throws, [FELT]), Calibration())


def test_doubts_that_fall_by_chance_are_seldom_blamed_on_a_place_or_a_face():
    def by_chance(die, rng):
        return Doubt.UNCLEAR if rng.random() < 0.06 else None

    causes = [finding.cause for seed in range(100) for finding in evening(seed, by_chance)]
    assert causes.count(Cause.PLACE) + causes.count(Cause.FACE) <= 3 < causes.count(Cause.UNKNOWN)


@pytest.mark.parametrize(
    ("doubt", "words"),
    [
        (lambda die, _: Doubt.CUT if die.x > 880 else None, "out of view on the right side"),
        (lambda die, rng: Doubt.UNCLEAR if die.face == 6 > 12 * rng.random() else None, "⚅"),
        (lambda die, _: Doubt.SYMBOL if die.face == 1 else None, "One face has a logo"),
    ],
)
def test_where_the_doubts_fall_names_the_cause(doubt, words):
    (finding,) = evening(1, doubt)
    assert words in finding.text


def test_throws_that_were_not_seen():
    assert [finding.cause for finding in evening(1, seen=False)] == [Cause.THROWING]


def test_two_buttons_reach_every_page():
    left = []
    trial = Trial(Calibration(), SimpleNamespace(), lambda: left.append(True), "Test my dice")

    def press(label):
        dict(trial.page().items)[label]()
        return trial.page()

    for n in range(2):
        trial.hear([Thrown(tracked("123456", 6 * n))], FELT, 5.0 * n)
    assert press("Misread").text == "Noted as misread. Throw again"
    assert press("Stop").text == "Sure of 2 of 2 throws, but wrong about 1"
    assert press("Advice").title == "Advice 1/1"
    press("Done")
    assert (left, press("Again").title) == ([True], "Test my dice")
