"""`farkle odds` and `advise`."""

from argparse import Namespace
from dataclasses import asdict

from scorer.cli.common import report, rules_from
from scorer.coach import modelled
from scorer.coach.advice import Coach, SolvedTurn
from scorer.coach.odds import expected, long_run, points_play, risk
from scorer.coach.turn import farkle_chances
from scorer.core import parsing, phrases, sheet_names, standings
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.keeps import legal_keeps
from scorer.core.rules import MAX_POINTS, RULE, Rules, wins_outright
from scorer.core.seating import MAX_PLAYERS
from scorer.core.state import Player, State
from scorer.store.files import duels
from scorer.store.state_dir import user_cache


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
