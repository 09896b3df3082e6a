"""`farkle start`, `run`, `record`, `replay`, `doctor` and `demo`."""

from argparse import Namespace
from dataclasses import asdict, replace

from scorer.box.replay import Replay
from scorer.box.settings.settings import camera_keys
from scorer.cli.common import (
    USUAL_PLAYERS,
    die_px_from,
    players_from,
    report,
    rules_from,
    standing,
    symbol_face_from,
)
from scorer.core import parsing
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.formats.codec import Saved
from scorer.store.recordings.recording import read_recording
from scorer.store.state_dir import StateDir


def _state(arguments: Namespace) -> StateDir:
    return StateDir(arguments.state_dir.absolute()) if arguments.state_dir else StateDir.usual()


def _overrides(arguments: Namespace) -> dict[str, str]:
    """The flags, as the settings that they stand for."""
    flags = {"display.model": arguments.display, "phone.port": arguments.port}
    if arguments.camera is not None:
        flags |= camera_keys(arguments.camera)
    return {key: value for key, value in flags.items() if value is not None}


def start(arguments: Namespace) -> int:
    from scorer.box import devices

    given = arguments.settings, _overrides(arguments), _state(arguments), arguments.language
    return devices.start(*given, open_browser=not arguments.no_browser)


def run(arguments: Namespace) -> int:
    from scorer.box import devices

    return devices.run(
        arguments.settings, _overrides(arguments), _state(arguments), arguments.language
    )


def record(arguments: Namespace) -> int:
    from scorer.box import devices

    folder = arguments.folder.absolute()
    return devices.run(
        arguments.settings, _overrides(arguments), _state(arguments), arguments.language, folder
    )


def replay(arguments: Namespace) -> None:
    recording = read_recording(arguments.folder)
    start = recording.start or Saved(History.begin(USUAL_PLAYERS, Rules()))
    first = start.history.states[0]
    asked = History.begin(
        players_from(arguments, (player.name for player in first.players)),
        rules_from(arguments, first.rules),
    )
    calibration = replace(
        recording.calibration,
        die_px=die_px_from(arguments) or recording.calibration.die_px,
        symbol_face=symbol_face_from(arguments) or recording.calibration.symbol_face,
    )
    player = Replay.of(start if asked.state == first else Saved(asked), calibration)
    player.play(recording.events)
    referee = player.keeper.referee
    state, keep = referee.history.state, referee.selection
    values = {
        "player": state.player.name,
        "turn_total": state.carried + (keep.points if keep else 0),
        "dice_to_roll": keep.next if keep else state.rules.dice,
        "scores": {player.name: player.score for player in state.players},
        "winner": state.winner,
        "questions": player.keeper.questions,
        "unasked_rolls": [list(faces) for faces in referee.unasked_rolls],
    }
    report(arguments, values, f"{standing(values)}\nQuestions asked: {values['questions']}")


def doctor(arguments: Namespace) -> int:
    from scorer.box.doctor import examine

    failed = False
    for check in examine(arguments.settings, _state(arguments)):
        text = f"{'ok  ' if check.ok else 'FAIL'}  {check.name:<12} {check.detail}"
        report(arguments, asdict(check), text if check.ok else f"{text}\n{'':19}Fix: {check.fix}")
        failed |= not check.ok
    return failed


def demo(arguments: Namespace) -> int:
    from scorer.demo.serving import serve

    port = parsing.whole_number("--port", arguments.port, 0, 65_535)
    camera = (
        None
        if arguments.camera is None
        else parsing.whole_number("--camera", arguments.camera, 0, 99)
    )
    return serve(port, camera, not arguments.no_browser)
