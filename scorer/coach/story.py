"""What happened in a game, and why: chances turn by turn, luck and skill."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from scorer.coach.advice import Coach, SolvedTurn
from scorer.core import events, rewriting
from scorer.core.history import History
from scorer.core.phrases import spaced
from scorer.core.rewriting import Step
from scorer.core.state import Ending, State
from scorer.core.words import tr, trn


@dataclass
class Performance:
    """One player's game. Luck and skill are in chance to win; perfect play has skill 0."""

    luck: float = 0.0
    skill: float = 0.0
    costliest: str = ""
    cost: float = 0.0


@dataclass
class Story:
    """A game as corrected. Each list by player is in the order of `State.everyone`."""

    names: list[str]  # all different: one who left is marked if another has the name
    chances: list[list[float]] = field(default_factory=list)  # at the start, then after each turn
    turning_point: int | None = None  # index into `chances`
    turning_text: str = ""
    plays: dict[str, Performance] = field(default_factory=dict)
    exact: bool = True
    rounds: list[int] = field(default_factory=list)  # of each row of `chances`; 0 for the start
    spans: list[tuple[int, int] | None] = field(default_factory=list)  # first and last row seated


@dataclass(frozen=True)
class _Moment:
    """A position between moves, with the moves that followed until the standings changed."""

    state: State
    steps: list[Step] = field(default_factory=list)
    chances: dict[int, float] = field(default_factory=dict)  # by player's id


def tell(history: History, coach: Coach) -> Story:
    names, moments = _distinct_names(history.state), _moments(history)
    story = Story(list(names.values()), plays={name: Performance() for name in names.values()})
    corrected = rewriting.corrections(history.played)
    for moment, turn in _solved(moments, coach):
        # The dice of a corrected turn were wrong, so they say nothing of the player's choices.
        if turn and moment.steps and moment.state.turns not in corrected:
            story.exact &= turn.exact
            for step in moment.steps:
                _weigh(step, turn, story.plays[names[moment.state.player.id]])
    turns = [
        (before.chances, after.state.ending, after.chances)
        for before, after in itertools.pairwise(moments)
        if after.state.ending and after.state.turns > before.state.turns
    ]
    for number in corrected:
        before, ending, after = turns[number]
        story.plays[names[ending.player]].luck += after[ending.player] - before[ending.player]
    swings = [max(after[p] - before[p] for p in after) for before, _, after in turns]
    if max(swings, default=0) > 0:
        number = swings.index(max(swings))
        story.turning_point, ending = number + 1, turns[number][1]
        story.turning_text = _turning_text(ending, names[ending.player])
    rows = []
    if history.started:
        rows = [before for before, _, _ in turns[:1]] + [after for _, _, after in turns]
        rows[-1:] = [moments[-1].chances]  # the game as it stands, with any change since that turn
        story.rounds = [0, *(ending.round for _, ending, _ in turns)]
        story.chances = [[row.get(player, 0.0) for player in names] for row in rows]
    story.spans = [_span(player, rows) for player in names]
    return story


def _span(player: int, rows: list[dict[int, float]]) -> tuple[int, int] | None:
    seated = [index for index, row in enumerate(rows) if player in row]
    return (seated[0], seated[-1]) if seated else None


def _distinct_names(state: State) -> dict[int, str]:
    names: dict[int, str] = {}
    for player in state.everyone:
        marked = (tr("{name} (left, {nth})", name=player.name, nth=n) for n in itertools.count(2))
        choices = itertools.chain([player.name, tr("{name} (left)", name=player.name)], marked)
        names[player.id] = next(name for name in choices if name not in names.values())
    return names


def _moments(history: History) -> list[_Moment]:
    moments = [_Moment(history.states[0])]
    for step in history.rescored:
        before, event, after = step
        if isinstance(event, events.Move):
            moments[-1].steps.append(step)
        if after.turns > before.turns or isinstance(event, events.Change):
            moments.append(_Moment(after))
    return [*moments, _Moment(history.state)]


def _solved(
    moments: Sequence[_Moment], coach: Coach
) -> Iterator[tuple[_Moment, SolvedTurn | None]]:
    """Fills in each moment's chances, and gives it with its turn unless the game was over."""
    for rules, group in itertools.groupby(moments, lambda moment: moment.state.rules):
        same_rules = list(group)
        current = coach if rules == coach.rules else Coach(rules)  # the target was changed
        turns = current.turns(moment.state for moment in same_rules if not moment.state.winner)
        for moment in same_rules:
            state = moment.state
            turn = None if state.winner else next(turns)
            if turn:
                chances = current.chances(state, turn)
                moment.chances.update((p.id, chances[p.name]) for p in state.players)
            else:
                winner = None if state.drawn else state.won_by
                moment.chances.update((p.id, float(p.id == winner)) for p in state.contenders)
            yield moment, turn


def _turning_text(ending: Ending, name: str) -> str:
    if ending.outright:
        what = tr("{name} rolls six of a kind", name=name)
    elif ending.farkle:
        what = tr("{name} farkles", name=name)
    elif ending.overshot:
        what = tr("{name} overshoots the target", name=name)
    elif ending.skipped:
        what = tr("{name} misses a turn", name=name)
    elif ending.points:
        what = tr("{name} banks {points}", name=name, points=ending.points)
    else:
        what = tr("{name} scores nothing", name=name)
    return tr("Round {round}: {event}", round=ending.round, event=what)


def _weigh(step: Step, turn: SolvedTurn, play: Performance) -> None:
    before, event, after = step
    if isinstance(event, events.Banked):
        keep = next((keep for keep in before.keeps if keep.dice == event.faces), None)
        if not keep or before.bar_to_banking(keep):
            return  # it was legal on the scores that the player saw, before a correction
        total, chosen = before.carried + keep.points, turn.banking(before, keep) or 0.0
    elif isinstance(event, events.Rolled):
        total = before.offer.points if event.piggyback and before.offer else before.turn_total
        chosen = turn.rolling(total, len(event.faces))
        play.luck += _landed(after, turn) - chosen
    else:
        return
    if not before.roll:
        return
    best = turn.advise(before, bank_takes_best=True)
    cost = max(best.win - chosen, 0.0)
    play.skill -= cost
    if cost > max(play.cost, 1e-4) and best.keep and before.keep:
        did = tr("banked {points}", points=total)
        if isinstance(event, events.Rolled):
            did = trn(
                "kept {dice} and rolled {count} die on {points}",
                "kept {dice} and rolled {count} dice on {points}",
                len(event.faces),
                dice=spaced(before.keep.dice),
                points=total,
            )
        better = tr("better to keep {dice} and roll", dice=spaced(best.keep.dice))
        play.cost = cost
        play.costliest = tr(
            "Round {round}, roll {dice}: {move}; {advice}",
            round=before.round,
            dice=spaced(before.roll),
            move=did,
            advice=tr("better to bank") if best.bank else better,
        )


def _landed(after: State, turn: SolvedTurn) -> float:
    """The mover's chance once a roll has come to rest."""
    if after.roll or not after.ending:
        return turn.advise(after, bank_takes_best=True).win
    if after.ending.outright:
        return 1.0
    return turn.losing(after.ending.farkle, after.ending.dead_throw)
