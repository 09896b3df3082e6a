"""Which dice of a roll may be kept, and for how much."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from scorer.core import parsing
from scorer.core.errors import InvalidInput
from scorer.core.parsing import Faces
from scorer.core.phrases import all_of
from scorer.core.rules import Rules, full_house_points, set_points
from scorer.core.words import tr, trn

STANDARD = Rules()


@dataclass(frozen=True)
class Keep:
    dice: Faces
    points: int
    next: int  # how many dice are rolled after it


def legal_keeps(roll: str | Iterable[int], rules: Rules = STANDARD) -> tuple[Keep, ...]:
    """Every legal keep, once, highest first. None means a farkle."""
    faces = parsing.faces(roll)
    if len(faces) > rules.dice:
        raise InvalidInput(
            tr(
                "{thrown} dice is too many; these rules use {dice}",
                thrown=len(faces),
                dice=rules.dice,
            )
        )
    return keeps_of(faces, rules)


@lru_cache(maxsize=4096)
def keeps_of(roll: Faces, rules: Rules, kept_set: Faces = ()) -> tuple[Keep, ...]:
    """`kept_set` is a set from an earlier roll, which dice of its face join."""
    subsets = {s for n in range(len(roll)) for s in itertools.combinations(roll, n + 1)}
    keeps = [
        Keep(dice, points, len(roll) - len(dice) or rules.dice)
        for dice in subsets
        if (points := _worth(dice, rules, kept_set)) is not None
    ]
    if not keeps and len(roll) == rules.dice and rules.no_score:
        return (Keep(roll, rules.no_score, rules.dice),)
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, -keep.next, keep.dice)))


def set_after(keep: Keep, rules: Rules, kept_set: Faces) -> Faces:
    """Under `extend_sets`, the three or more of a kind that the next roll's dice may join."""
    if not rules.extend_sets or keep.next == rules.dice:
        return ()
    if kept_set:
        return kept_set + _joining(keep.dice, rules, kept_set)
    face, count = Counter(keep.dice).most_common(1)[0]
    return (face,) * count if count >= 3 and set_points(rules, face, 3) else ()


def best_of_each_size_first(keeps: Iterable[Keep]) -> tuple[Keep, ...]:
    leaders: dict[int, Keep] = {}
    others = [keep for keep in keeps if leaders.setdefault(len(keep.dice), keep) != keep]
    return (*leaders.values(), *others)


def listed(keeps: Iterable[Keep]) -> str:
    return ", ".join("".join(map(str, keep.dice)) for keep in keeps)


def why_illegal(roll: Faces, dice: Faces, rules: Rules, kept_set: Faces = ()) -> str:
    for face in without(dice, roll):
        if not (count := roll.count(face)):
            return tr("the roll has no {face}s", face=face)
        return trn(
            "the roll has only one {face}",
            "the roll has only {count} dice showing {face}",
            count,
            face=face,
        )
    idle = idle_dice(roll, dice, rules, kept_set)
    names = (tr("{face}s", face=f) if idle.count(f) > 1 else str(f) for f in sorted(set(idle)))
    return trn("{dice} doesn't score", "{dice} don't score", len(idle), dice=all_of(names))


def idle_dice(roll: Faces, dice: Faces, rules: Rules, kept_set: Faces = ()) -> Faces:
    """Those of `dice` that are no part of the largest legal keep among them."""
    inside = [keep.dice for keep in keeps_of(roll, rules, kept_set) if holds(dice, keep.dice)]
    largest: Faces = max(inside, key=len, default=())
    return without(dice, largest)


def without(dice: Iterable[int], taken: Iterable[int]) -> Faces:
    return tuple(sorted((Counter(dice) - Counter(taken)).elements()))


def holds(dice: Iterable[int], part: Iterable[int]) -> bool:
    return not without(part, dice)


def _worth(dice: Faces, rules: Rules, kept_set: Faces) -> int | None:
    """What keeping these dice adds to the turn; None if they cannot all be used."""
    joining = _joining(dice, rules, kept_set)
    others = without(dice, joining)
    if others and not _best_split(others, rules):
        return None
    gain = _best_split(kept_set + joining, rules) - _best_split(kept_set, rules)
    return gain + _best_split(others, rules)


def _joining(dice: Faces, rules: Rules, kept_set: Faces) -> Faces:
    """None join where the sheet gives the larger set less, or nothing."""
    matching = tuple(face for face in dice if face in kept_set)
    loses = _best_split(kept_set + matching, rules) < _best_split(kept_set, rules)
    return () if loses else matching


@lru_cache(maxsize=4096)
def _best_split(dice: Faces, rules: Rules) -> int:
    """The most that these dice score with every one of them used; 0 if they cannot all be."""
    combinations = [pair for pair in _combinations(dice, rules) if pair[1]]

    def best(left: Faces) -> float:
        options = (
            points + best(without(left, used))
            for used, points in combinations
            if left[0] == used[0] and holds(left, used)
        )
        return max(options, default=-1e12) if left else 0

    return int(max(best(dice), 0))


def _combinations(dice: Faces, rules: Rules) -> Iterator[tuple[Faces, int]]:
    counts = Counter(dice)
    groups: list[Faces] = []  # of one face
    for face, count in counts.items():
        whole = count >= 3 and not rules.split_sets and set_points(rules, face, count)
        groups += [(face,) * size for size in ([count] if whole else range(1, count + 1))]
    for group in groups:
        yield group, set_points(rules, group[0], len(group))
    for group, pair in itertools.product(groups, groups):
        if len(pair) == 2 and pair[0] != group[0] and len(group) in (2, 3):
            points = rules.two_pairs if len(group) == 2 else full_house_points(rules, group[0])
            yield tuple(sorted(group + pair)), points
    yield (1, 2, 3, 4, 5), rules.low_straight
    yield (2, 3, 4, 5, 6), rules.high_straight
    yield (1, 2, 3, 4, 5, 6), rules.straight
    shapes: dict[Faces, int] = {
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_pair,
        (3, 3): rules.two_triplets,
    }
    yield dice, shapes.get(tuple(sorted(counts.values())), 0)


def indexes(dice: Faces, part: Sequence[int]) -> tuple[int, ...]:
    """Where the dice of `part` are among `dice`."""
    return tuple(n for n, face in enumerate(dice) if dice[: n + 1].count(face) <= part.count(face))
