"""Fits the weights of the signs to filmed evenings, and writes them into the two `fitted` modules.

Whenever the simulated players look at the display, the histories that the referee holds make one
example of a conditional logit: the chance of each is proportional to `exp(-cost)`. The fit makes
the true ones likely, and is drawn towards the guesses where the examples say little.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from tqdm import tqdm

from scorer.lab.audit import Audit, Standing, Tally, standing
from scorer.lab.evening import Evening, Kind, draw_evening
from scorer.lab.trials import Trial
from scorer.referee import fitted as game_weights
from scorer.referee import signs as game_signs
from scorer.referee.position import Position
from scorer.referee.referee import Referee
from vision.arrays import Array
from vision.infer import fitted as pixel_weights
from vision.infer import signs as pixel_signs
from vision.infer.signs import Weights

GUESSES = {**game_signs.WEIGHTS, **pixel_signs.GUESSES, **game_signs.GUESSES}
_NAMES = [*pixel_signs.GUESSES, *game_signs.GUESSES]
_KINDS = (Kind.LIVELY, Kind.CARELESS, Kind.LIVELY, Kind.TIDY, Kind.CARELESS, Kind.BUTTONLESS)
_TURNS = 8  # of each evening
_UNFILMED = range(2000, 2240)  # quick, and they show the rarer turns of a game
_ROUNDS = 2  # the histories that are kept depend on the weights, so they are gathered again
_TRUST = 0.4  # how far a weight is expected to lie from its guess, as a share of it
_LEAST_SPREAD = 0.15
_FREAK = 0.02  # the chance that a history is true by luck, as when a throw was never seen
_STEPS, _RATE = 400, 0.05


class Example(NamedTuple):
    rows: Array  # the signs of each history, less those of the first
    true: Array  # which of them are


@dataclass
class Examples(Tally):
    by_turn: dict[object, dict[bytes, Example]] = field(default_factory=dict)


class Collector(Audit):
    def consider(self, referee: Referee, standings: list[Standing]) -> None:
        """A history with a question stands for all that the others have overlooked."""
        rivals = referee.position.rivals
        true = [standing(p.history) in standings and not _waits(p) for p in rivals]
        true = true if any(true) else [_waits(position) for position in rivals]
        if any(true) and not all(true) and not any("remembered" in p.signs for p in rivals):
            rows = np.array([[p.signs.get(name, 0) for name in _NAMES] for p in rivals], float)
            rows = (rows - rows[0]).round(3)
            assert isinstance(self._tally, Examples)
            turn = self._tally.by_turn.setdefault((self._name, self._turns), {})
            turn[rows.tobytes()] = Example(rows, np.array(true))


def _waits(position: Position) -> bool:
    return position.question is not None and not position.question.slight


def trials(seeds: range, tapes: Path | None) -> list[Trial]:
    kinds = {seed: _KINDS[seed % len(_KINDS)] for seed in seeds}
    return [
        Trial(f"{kind}-{seed}", _evening(seed, kind), _TURNS, tapes=tapes)
        for seed, kind in kinds.items()
    ]


def _evening(seed: int, kind: Kind) -> Evening:
    evening = draw_evening(seed, kind)
    if seed in _UNFILMED and seed % 5 == 0:  # one person throws for everyone
        return replace(evening, seats=evening.seats[:1] * len(evening.seats))
    return evening


def fit(evenings: Sequence[Trial]) -> Weights:
    weights = GUESSES
    for _ in range(_ROUNDS):
        examples = Examples()
        for trial in tqdm(evenings, unit="evening", disable=None):
            trial.play(examples, weights, doubt=0.005, audit=Collector)  # asking keeps the rivals
        turns = [list(turn.values()) for turn in examples.by_turn.values()]
        weights = GUESSES | dict(zip(_NAMES, likeliest(turns), strict=True))
        print(f"{examples.turns:,} turns gave {sum(map(len, turns)):,} examples")
    return weights


def likeliest(turns: Sequence[Sequence[Example]]) -> list[float]:
    """By Adam. The examples of one turn are much alike, and together count as one."""
    examples = [example for turn in turns for example in turn]
    share = np.array([1 / len(turn) for turn in turns for _ in turn])
    rows, true = (np.concatenate(part) for part in zip(*examples, strict=True))
    owner = np.repeat(np.arange(len(examples)), [len(example.true) for example in examples])
    guess = np.array([GUESSES[name] for name in _NAMES])
    spread = np.maximum(_TRUST * guess, _LEAST_SPREAD)
    weights, mean, square = guess, np.zeros_like(guess), np.ones_like(guess)
    for step in range(_STEPS):
        odds = np.exp(np.clip(-rows @ weights, -50, 50))
        chance = odds / np.bincount(owner, odds)[owner]
        right = np.bincount(owner, chance * true)
        pull = (share / (right + _FREAK))[owner] * chance * (true - right[owner])
        slope = pull @ rows + (weights - guess) / spread**2
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = weights - _RATE * (1 - step / _STEPS) * mean / np.sqrt(square)
        weights = np.maximum(weights, 0)  # no sign may come to speak for a history
    return [round(float(weight), 2) for weight in weights]


def write(weights: Weights) -> None:
    for module, signs in ((pixel_weights, pixel_signs), (game_weights, game_signs)):
        lines = "".join(f'    "{name}": {weights[name]},\n' for name in signs.GUESSES)
        text = f'"""{module.__doc__}"""\n\nFITTED: dict[str, float] = {{\n{lines}}}\n'
        Path(module.__file__ or "").write_text(text, "utf-8")


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m scorer.lab.fit", description=__doc__)
    parser.add_argument(
        "tapes", type=Path, help="a folder; an evening is filmed unless it is there"
    )
    parser.add_argument("--evenings", type=int, default=36)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    write(fit([*trials(range(options.evenings), options.tapes), *trials(_UNFILMED, None)]))
