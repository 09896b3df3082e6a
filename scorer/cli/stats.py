"""`farkle stats`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from scorer.cli.common import complain, report
from scorer.coach import story
from scorer.coach.advice import Coach
from scorer.coach.records import Record, records
from scorer.core import parsing
from scorer.core.history import History
from scorer.store.files import duels
from scorer.store.games import reviews
from scorer.store.games.archive import Archive
from scorer.store.state_dir import StateDir, user_cache
from scorer.view import alone

_WIDEST_GRAPH = 72
_BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"


def stats(arguments: Namespace) -> None:
    state = StateDir.usual(arguments.state_dir)
    archive, latest = Archive(state.games), {}
    asked = (
        None if arguments.game is None else parsing.whole_number("--game", arguments.game, 1, 2**40)
    )

    def readable_games() -> Iterator[History]:
        for summary, history in archive.games():
            latest["id"] = summary.id
            yield history

    players, dice = records(readable_games())
    for problem in archive.problems:
        complain(f"{state.games}: {problem}")
    values: dict[str, Any] = {"players": {}, "dice": asdict(dice), "problems": archive.problems}
    heading = f"{'':<24} games  wins  best turn  farkle rate"
    lines = [heading if players else f"No games in {state.folder}"]
    for name, record in players.items():
        rate = record.farkles / max(record.turns, 1)
        values["players"][name] = asdict(record) | {"farkle_rate": rate}
        lines.append(
            f"{name:<24} {record.games:>5} {record.wins:>5} {record.best_turn:>10,} {rate:>12.0%}"
        )
        lines += _other_results(record)
    lines.append(f"Dice: {dice.verdict}")
    if game_id := asked or latest.get("id"):
        history = archive.game(game_id)
        rules = history.state.rules
        known = duels.cached(rules, state.solved) or duels.cached(rules, user_cache())
        told = story.tell(history, Coach(rules, known))
        values["game"] = {"id": game_id} | asdict(told)
        if review := reviews.reviewed(history, game_id, archive):
            values["game"]["alone"] = alone.as_values(history, review)
            lines += ["", f"Game {game_id}, alone", *alone.told(history, review)]
        else:
            lines += ["", f"Game {game_id}: chance to win{'' if told.exact else ' (approximate)'}"]
            lines += _story_lines(told)
    report(arguments, values, "\n".join(lines))


def _other_results(record: Record) -> Iterator[str]:
    for level, results in record.against.items():
        yield f"  {f'against {level}':<22} {results.games:>5} {results.wins:>5}"
    for race in record.alone:
        best = f", fewest turns {race.best}" if race.best else ""
        yield f"  {'alone':<22} {race.games:>5}     - {race.sheet} to {race.target:,}{best}"


def _story_lines(told: story.Story) -> Iterator[str]:
    stride = len(told.chances) // _WIDEST_GRAPH + 1
    rows = range(len(told.chances))[::-stride][::-1]  # counted back, to end on the result
    for column, (name, play) in enumerate(told.plays.items()):
        first, last = told.spans[column] or (0, -1)
        bars = (
            _BARS[min(int(told.chances[row][column] * 8), 7)] if first <= row <= last else " "
            for row in rows
        )
        yield f"{name:<24} {''.join(bars)}"
        yield f"  luck {play.luck:+.0%}, skill {play.skill:+.1%}"
        if play.costliest:
            yield f"  costliest ({play.cost:.1%}): {play.costliest}"
    if told.turning_text:
        yield f"Turning point: {told.turning_text}"
