"""What the box says and beeps."""

import pytest

from hardware.standins import MemoryBuzzer, MemorySpeaker
from scorer import Rules
from scorer.box.outputs.buzzer import ASKING_AGAIN, PATTERNS, Beeper
from scorer.box.outputs.voice import Voice
from scorer.box.scorekeeper import Scorekeeper
from scorer.core import events
from scorer.core.history import History
from scorer.formats.codec import Saved
from scorer.lab.cues import Stretch, TrueReport
from scorer.lab.play import Play
from scorer.store.games.journal import Journal
from scorer.store.recordings.recording import Press
from scorer.view.view import Kind
from scorer.view.wording import CallKind
from tests.support.table import Table


class Room:
    """A table with a faultless tracker, and what is heard there."""

    def __init__(self, folder, level):
        self.play, self.speaker, self.buzzer = Play(), MemorySpeaker(), MemoryBuzzer()
        self._folder, self._level = folder, level
        self.switch_on()

    def switch_on(self):
        journal = Journal(self._folder / "games.sqlite")
        game = journal.resume() or Saved(History.begin(["Ann", "Ben"], Rules(target=3000)))
        outputs = [Voice(self.speaker, lambda: self._level), Beeper(self.buzzer)]
        self.keeper = Scorekeeper(game, outputs, journal)

    def watch(self):
        for cue in self.play.take():
            if isinstance(cue, Press | TrueReport):
                self.keeper.handle(cue.report if isinstance(cue, TrueReport) else cue, cue.t)
            self.keeper.refresh(cue.end if isinstance(cue, Stretch) else cue.t)

    def throw(self, faces, then=None, **how):
        self.play.lift()
        self.play.throw(faces, **how)
        self.play.wait(2)
        self.play.wait(1)  # a question is deaf at first
        if then:
            self.press(then)
        self.watch()

    def press(self, button):
        self.play.press(button)
        self.play.wait(1)
        self.watch()

    def correct(self, event):
        self.keeper.referee.play(event)
        self.keeper.refresh(self.play.now)


def whole_game(folder, level):
    room = Room(folder, level)
    room.throw("123346", "bank")  # too little for a first bank
    room.press("roll")
    room.throw("23466")
    room.throw("123456", "roll")
    room.throw("111234", "bank")
    room.correct(events.Corrected(0, 600))
    room.throw("555234", cocked=True)
    room.press("roll")
    room.press("bank")
    room.throw("111234", "bank")
    room.throw("223346")
    return room


def test_the_exact_calls_of_a_whole_game(tmp_path):
    assert whole_game(tmp_path, "every roll").speaker.said == [
        "100.",
        "You need 500 to bank.",
        "Farkle. Ben is next.",
        "1,500. Hot dice.",
        "1,000, making 2,500.",
        "Ben banks 2,500. Ann is next.",
        "Ann now has 600.",
        "A die is leaning. Throw it again, or: Roll button: Count it as 4."
        " Bank button: Enter by hand.",
        "500.",
        "Ann banks 500, making 1,100. Ben is next.",
        "1,000.",
        "Ben banks 1,000, making 3,500. Last round. Beat 3,500. Ann is next.",
        "Farkle. Ben wins with 3,500.",
    ]


def test_the_turns_level_leaves_out_only_the_rolls(tmp_path):
    assert whole_game(tmp_path, "turns").speaker.said == [
        "You need 500 to bank.",
        "Farkle. Ben is next.",
        "Hot dice.",
        "Ben banks 2,500. Ann is next.",
        "Ann now has 600.",
        "A die is leaning. Throw it again, or: Roll button: Count it as 4."
        " Bank button: Enter by hand.",
        "Ann banks 500, making 1,100. Ben is next.",
        "Ben banks 1,000, making 3,500. Last round. Beat 3,500. Ann is next.",
        "Farkle. Ben wins with 3,500.",
    ]


def test_the_buzzer_marks_the_same_moments_with_the_voice_off(tmp_path):
    room = whole_game(tmp_path, "off")
    kinds = ["refusal", "farkle", "hot_dice", "bank", "question", "bank", "last_round", "win"]
    assert room.buzzer.heard == [PATTERNS[CallKind(kind)] for kind in kinds]
    assert room.speaker.said == []


@pytest.mark.parametrize("cocked", [False, True])
def test_a_restart_repeats_nothing(tmp_path, cocked):
    room = Room(tmp_path, "every roll")
    room.throw("111234", cocked=cocked)
    heard = [*room.speaker.said, *room.buzzer.heard]
    room.switch_on()
    room.play.restart()
    room.play.wait(10)
    room.watch()
    assert bool(room.keeper.referee.question) == cocked
    assert [*room.speaker.said, *room.buzzer.heard] == heard != []


def test_with_no_speaker_the_box_says_so_once_and_plays_on(tmp_path, caplog):
    room = Room(tmp_path, "turns")
    room.speaker.fault = "cannot speak (no card)"
    room.keeper.refresh(0)
    assert room.keeper.view(0).warning == "No speaker"
    room.play.wait(10)
    room.throw("111234", "bank")
    assert room.keeper.referee.history.state.players[0].score == 1000
    assert room.keeper.view(room.play.now).warning == ""
    assert caplog.messages == ["cannot speak (no card)"]


def test_a_bank_by_passing_is_said_aloud_and_shown_large_and_then_beside_the_roll():
    table = Table().sit(0).throw("111234").sweep().sit(120).throw("555236")
    assert table.calls[-3:] == ["Ann banks 1,000", "Ben's throw", "500"]
    assert (table.view.kind, table.view.bank) == (Kind.PASSED, "Bank 500")
    view = table.wait(3).view
    assert (view.kind, view.passed) == (Kind.KEEPS, "Ann banks 1,000. Ben's throw")
    assert (table.bank().scores, table.view.passed) == ([1000, 500], "")


def test_a_question_that_is_thrown_over_is_asked_again_louder():
    speaker, buzzer = MemorySpeaker(), MemoryBuzzer()
    table = Table(outputs=[Voice(speaker, lambda: "turns"), Beeper(buzzer)])
    assert table.throw("111234").sweep().throw("555236").wait(5).referee.question
    assert not speaker.loud
    table.sweep().throw("666234").wait(5)
    assert (speaker.loud, buzzer.heard[-1]) == (True, ASKING_AGAIN)
    assert table.view.headline == "Wait! Answer this first"
