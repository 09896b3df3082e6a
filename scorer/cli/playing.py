"""`farkle score`, `rules` and `play`."""

import io
import re
import sys
import time
from argparse import Namespace
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from scorer import FarkleError, Game, IllegalMove, InvalidInput, legal_keeps
from scorer.cli.common import complain, keep_lines, players_from, report, rules_from
from scorer.cli.narration import fate_of_the_roll, news, sheet_rows, standing
from scorer.cli.starting import Starting
from scorer.core import parsing, phrases, sheet_names
from scorer.core.history import History
from scorer.core.phrases import labelled
from scorer.core.rules import PRESETS, Rules, as_table, sheet
from scorer.core.sheet import score_sheet
from scorer.core.words import phrase, tr

if TYPE_CHECKING:
    from scorer.cli.computers import Computers

_LONGEST_LINE = 1000
_PAUSE = 0.7  # seconds between a computer's moves, at a keyboard
_BARE_MOVES = ("bank", "undo", "sheet", "skip", "again")
_MOVES = ("roll", "keep", "turn", "correct", "join", "leave", "start", *_BARE_MOVES)
_HELP = phrase(
    "Type: roll 111534, keep 1115, bank, again, turn 450, turn farkle, skip, undo, sheet,"
    " correct 3 400, join Gus, leave Eli or quit. To throw for who starts, give a die each:"
    " start 3 5."
)


def score(arguments: Namespace) -> int:
    sheet_in_use, rolls, failed = rules_from(arguments), arguments.rolls, False
    if all(len(roll) == 1 for roll in rolls):
        rolls = [" ".join(rolls)]
    for roll in rolls:
        try:
            faces, keeps = parsing.faces(roll), legal_keeps(roll, sheet_in_use)
        except FarkleError as error:
            complain(f"roll {parsing.shown(roll)}: {error}")
            failed = True
            continue
        values = {"roll": faces, "farkle": not keeps, "keeps": list(map(asdict, keeps))}
        report(arguments, values, f"{phrases.spaced(faces)}\n{keep_lines(keeps, faces)}")
    return failed


def rules(arguments: Namespace) -> None:
    arguments.rules = arguments.sheet or arguments.rules
    chosen = rules_from(arguments)
    lines = (f"  {label:<34}{value:>16}" for label, value in sheet(chosen))
    report(arguments, as_table(chosen), "\n".join([_heading(chosen), *lines]))


def _heading(chosen: Rules) -> str:
    name = sheet_names.called(chosen)
    return labelled(name, sheet_names.about_preset(name)) if name in PRESETS else name


def play(arguments: Namespace) -> int:
    game = Game(players_from(arguments), rules_from(arguments))
    if not (arguments.computer or arguments.real_dice):
        return _play_lines(arguments, game, None)
    from scorer.cli.computers import Computers, seats_from  # only they need NumPy

    names = list(game.scores)
    game.history = History.begin(names, game.rules, seats_from(arguments, names))
    with closing(Computers(game, arguments.seed)) as computers:
        if not all(player.draws for player in game.history.state.players):
            return _play_lines(arguments, game, computers)
        _play_computers(arguments, game, computers, pause=0)
    return 0


def _play_lines(arguments: Namespace, game: Game, computers: "Computers | None") -> int:
    at_keyboard, failed = sys.stdin.isatty(), False
    pause = _PAUSE if at_keyboard and not arguments.json else 0
    starting = Starting()
    if at_keyboard and not arguments.json:
        print(phrases.sentences(tr("{name} starts", name=game.player), _HELP))
    if computers:
        _play_computers(arguments, game, computers, pause)
    for number, line in enumerate(_lines(), 1):
        if line.lower() in ("quit", "exit"):
            break
        if not line or line.startswith("#"):
            continue
        more: dict[str, Any] = {}
        said: list[str] = []
        try:
            said = list(_move(game, starting, line, more))
        except FarkleError as error:
            complain(
                error
                if at_keyboard
                else labelled(
                    tr("line {line}, {typed}", line=str(number), typed=parsing.shown(line)), error
                )
            )
            more["error"], failed = str(error), not at_keyboard
        _report_state(arguments, game, more, said)
        if computers:
            _play_computers(arguments, game, computers, pause)
    return failed


def _play_computers(arguments: Namespace, game: Game, computers: "Computers", pause: float) -> None:
    for before, move, remarks in computers.moves():
        time.sleep(pause)
        said = [*(f"  {remark}" for remark in remarks), *news(before, game.history.state)]
        if arguments.json or game.turns > before.turns or game.winner:
            _report_state(arguments, game, {"computer": move}, said)
        else:
            print("\n".join(said))
    if not arguments.json and (request := computers.request()):
        print(request)


def _report_state(arguments: Namespace, game: Game, more: dict[str, Any], said: list[str]) -> None:
    values, words = standing(game.history.state)
    report(arguments, values | more, "\n".join([*said, words]))


def _lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    while line := sys.stdin.readline(_LONGEST_LINE):
        if "\0" in line:
            raise InvalidInput(tr("the moves seem to be in UTF-16; save them as UTF-8"))
        rest = line
        while len(rest) == _LONGEST_LINE and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        yield line.strip()


def _move(game: Game, starting: Starting, line: str, more: dict[str, Any]) -> Iterator[str]:
    """Makes the move, yields what to say of it, and puts any further JSON keys in `more`."""
    word, rest = re.findall(r"^([^\W\d]*)[\s:]*(.*)", line)[0]
    word, before = parsing.one_of(tr("move"), word or line, _MOVES), game.history.state
    if rest and word in _BARE_MOVES:
        why = tr("{word} takes nothing after it", word=word)
        hint = tr("choose dice first, as in: keep {dice}", dice=rest[:12])
        raise InvalidInput(f"{why}; {hint}" if word == "bank" else why)
    if word in ("keep", "bank") and before.player.computer and not before.winner:
        raise IllegalMove(tr("{name} is a computer, and is playing", name=game.player))
    match word:
        case "roll":
            if (keeps := game.roll(rest)) and not game.winner:
                yield keep_lines(keeps, parsing.faces(rest))
        case "keep":
            game.keep(rest)
        case "bank":
            game.bank()
        case "turn" if not rest:
            raise InvalidInput(tr("give the turn's score: turn 450, or turn farkle"))
        case "turn":
            game.turn(rest)
        case "skip":
            game.skip()
        case "again":
            game.again()
            yield "  " + tr("{name} throws again", name=game.player)
        case "start":
            yield from starting.throw(game, rest, more)
        case "undo":
            game.undo()
        case "join":
            game.join(rest)
        case "leave":
            game.leave(rest)
        case "sheet":
            more["sheet"] = [asdict(line) for line in score_sheet(game.history)]
            yield from sheet_rows(game.history)
        case "correct":
            parts = rest.split(maxsplit=1)
            if len(parts) != 2:
                raise InvalidInput(
                    tr("give the turn and its score: correct 3 400, or correct 3 farkle")
                )
            game.correct(*parts)
            if fate := fate_of_the_roll(before, game.history.state):
                more["notice"] = fate
                yield fate
    yield from news(before, game.history.state)
    if game.winner and not before.winner and len(before.players) == 1:
        yield from _against_par(game.history, more)


def _against_par(history: History, more: dict[str, Any]) -> Iterator[str]:
    from scorer.coach import solo
    from scorer.view import alone

    if solo.is_alone(history.state):
        review = solo.review(history, ())
        more["alone"] = alone.as_values(history, review)
        yield from (f"  {line}" for line in alone.told(history, review))
