"""`farkle replay`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import replace

from scorer.box.replay import Replay
from scorer.cli.common import (
    USUAL_PLAYERS,
    complain,
    die_px_from,
    players_from,
    report,
    rules_from,
    symbol_face_from,
)
from scorer.cli.narration import standing
from scorer.core.history import History
from scorer.core.parsing import player_name
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import Press, Recording, Still, read_recording

_OTHER_MENU = (
    "an earlier release made this recording, and its presses go through a menu that has changed"
    " since. The scores may not be the ones that the players saw"
)


def replay(arguments: Namespace) -> None:
    recording = read_recording(arguments.folder)
    calibration = replace(
        recording.calibration,
        die_px=die_px_from(arguments) or recording.calibration.die_px,
        symbol_face=symbol_face_from(arguments) or recording.calibration.symbol_face,
    )
    box, notice = Replay.of(_start(arguments, recording), calibration), {}

    def watching_the_menu() -> Iterator[Press | Still]:
        for event in recording.events:
            if recording.has_older_menu and isinstance(event, Press) and event.down:
                box.wait_until(event.t)
                if box.keeper.console.page:
                    notice["notice"] = _OTHER_MENU
            yield event

    box.play(watching_the_menu())
    if notice:
        complain(_OTHER_MENU)
    referee, questions = box.keeper.referee, box.keeper.questions
    values, words = standing(referee.history.state.but(keep=referee.selection))
    values |= {"questions": questions, "unasked_rolls": referee.unasked_rolls}
    report(arguments, values | notice, f"{words}\nQuestions asked: {questions}")


def _start(arguments: Namespace, recording: Recording) -> Saved:
    """As recorded, unless the flags name other players or rules. That makes it a new game."""
    recorded = recording.start or Saved(History.begin(USUAL_PLAYERS, Rules()))
    first = recorded.history.states[0]
    seated = [player.name for player in first.players]
    players, rules = players_from(arguments, seated), rules_from(arguments, first.rules)
    if [*map(player_name, players)] == seated and rules == first.rules:
        return recorded
    return Saved(History.begin(players, rules))
