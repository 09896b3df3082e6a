"""`farkle odds`, `advise` and `stats`."""

from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from scorer.cli.common import complain, report, rules_from
from scorer.coach import modelled, story
from scorer.coach.advice import Coach, SolvedTurn
from scorer.coach.odds import expected, long_run, points_play, risk
from scorer.coach.records import Record, records
from scorer.coach.turn import farkle_chances
from scorer.core import parsing, phrases, sheet_names, standings
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.history import History
from scorer.core.keeps import legal_keeps
from scorer.core.rules import MAX_POINTS, RULE, Rules, wins_outright
from scorer.core.seating import MAX_PLAYERS
from scorer.core.state import Player, State
from scorer.store.files import duels
from scorer.store.games import reviews
from scorer.store.games.archive import Archive
from scorer.store.state_dir import StateDir, user_cache
from scorer.view import alone

_WIDEST_GRAPH = 72
_BARS = "\u2581\u2582\u2583\u2584\u2585\u2586\u2587\u2588"


def odds(arguments: Namespace) -> None:
    rules = rules_from(arguments)
    play, chances, per_turn = points_play(rules), farkle_chances(rules), long_run(rules)
    left_out = modelled.approximated(rules, modelled.ODDS)
    values = {
        "farkle": [round(chance, 6) for chance in chances],
        "points_per_turn": round(per_turn, 6),
        "single_turn": round(play.per_turn, 6),
        "bank_from": play.bank_from(),
        "exact": not left_out and not play.rounded,
        "approximates": left_out,
    }
    lines = [f"{sheet_names.called(rules)}: {per_turn:,.6f} points per turn"]
    if rules.min_bank or rules.farkle_penalty:
        lines[0] += (
            f" in the long run; {play.per_turn:,.6f} with no minimum or third-farkle penalty"
        )
    lines.append("dice  farkle  bank from")
    for count, (chance, least) in enumerate(zip(chances, play.bank_from(), strict=True), 1):
        lines.append(f"{count:>4}  {chance:>6.1%}  {'never' if least is None else f'{least:,}':>9}")
    lines += [f'Approximate: these figures leave out "{RULE[key].label}"' for key in left_out]
    if play.rounded:
        lines.append(f"Approximate: points are rounded to steps of {play.turn.step:,}")
    report(arguments, values, "\n".join(lines))


def advise(arguments: Namespace) -> None:
    state = _position(arguments, rules_from(arguments))
    rules, faces = state.rules, parsing.faces("".join(arguments.roll)) if arguments.roll else ()
    scores = bool(faces and legal_keeps(faces, rules))
    if wins_outright(rules, faces):
        values = {"keep": faces, "action": "bank", "win": 1.0, "exact": True}
        return report(arguments, values, "Six of a kind wins the game")
    in_play = len(state.players) == 2 and state.last_turns is None
    turn = Coach(rules, duels.solved(rules, user_cache()) if in_play else None).turn(state)
    state = state.but(roll=faces)
    advice = turn.advise(state)
    win = advice.win
    if faces and not advice.keep:
        win = turn.losing(farkle=not scores, dead_throw=len(faces) == rules.dice)
    chance = f"chance to win: {win:.1%}{'' if advice.exact else ' (approximate)'}"
    result: dict[str, object] = {"win": round(win, 6), "exact": advice.exact}
    if not faces:
        return report(arguments, result, chance.capitalize())
    if not advice.keep:
        action = "overshot" if scores else "farkle"
        lost = "Every keep passes the target" if scores else "Farkle"
        return report(arguments, {"keep": [], "action": action} | result, f"{lost}; {chance}")
    action = "bank" if advice.bank else "roll"
    rows, table = _compared_keeps(state, turn)
    return report(
        arguments,
        {"keep": advice.keep.dice, "action": action} | result | {"keeps": rows},
        f"Keep {phrases.spaced(advice.keep.dice)} and {action}; {chance}\n{table}",
    )


def _compared_keeps(state: State, turn: SolvedTurn) -> tuple[list[dict[str, object]], str]:
    rows, lines = [], ["  keep         total  farkle  expected  win if roll  win if bank"]
    for keep in state.keeps:
        total, lost, score = state.carried + keep.points, risk(state, keep), expected(state, keep)
        rolled, banked = turn.rolling(total, keep.next), turn.banking(state, keep)
        rows.append(
            asdict(keep) | {"farkle": lost, "expected": score, "roll": rolled, "bank": banked}
        )
        lines.append(
            f"  {phrases.spaced(keep.dice):<11}{total:>7,}  {lost:>6.1%}  {score:>8,.0f}"
            f"  {rolled:>11.1%}  {'-' if banked is None else f'{banked:.1%}':>11}"
        )
    return rows, "\n".join(lines)


def _position(arguments: Namespace, rules: Rules) -> State:
    """A score other than 0 is on the board. Those seated after the leader are still to play."""
    parts = arguments.scores.split(",")
    if not 2 <= len(parts) <= MAX_PLAYERS or any(len(p) == 3 and p.startswith("0") for p in parts):
        shown = parsing.shown(arguments.scores)
        raise InvalidInput(f"--scores needs 2 to 8 scores without thousands commas, not {shown}")
    scores = [parsing.whole_number("a score", part, -MAX_POINTS, MAX_POINTS) for part in parts]
    carried = parsing.whole_number("--turn-total", arguments.turn_total, 0, MAX_POINTS)
    if carried and not arguments.roll:
        raise InvalidInput("--turn-total needs a roll; with none it is the start of a turn")
    players = tuple(Player(str(n), score, score != 0, 0, -n, n) for n, score in enumerate(scores))
    state = State(rules, players, carried=carried)
    if rules.rounds:
        done = parsing.whole_number("--round", arguments.round, 1, rules.rounds) - 1
        earlier = parsing.whole_number("--seat", arguments.seat, 1, len(players)) - 1
        had_turn = frozenset(range(len(players) - earlier, len(players)))
        return standings.judged(state.but(rounds_done=done, had_turn=had_turn))
    if max(scores) < rules.target:
        return state
    if scores[0] >= rules.target or not rules.final_round or rules.exact_finish:
        raise IllegalMove(f"the game is over: {max(scores):,} has reached the target")
    first = next(seat for seat, score in enumerate(scores) if score >= rules.target)
    return state.but(last_turns=frozenset(player.name for player in players[:first]))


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
