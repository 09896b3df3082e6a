"""Fits the weights of the signs to filmed evenings, and writes them into the two `fitted` modules.

Whenever the simulated players look at the display, the histories that the referee holds make one
example of a conditional logit: the chance of each is proportional to `exp(-cost)`. The fit makes
the true ones likely, and is drawn towards the guesses where the examples say little.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from scorer.lab.audit import Audit, Standing, Tally, standing
from scorer.lab.evening import Kind, draw_evening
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
_ROUNDS = 2  # the histories that are kept depend on the weights, so they are gathered again
_TRUST = 0.3  # how far a weight is expected to lie from its guess, as a share of it
_LEAST_SPREAD = 0.1
_STEPS, _RATE = 400, 0.05


@dataclass
class Examples(Tally):
    signs: dict[bytes, tuple[Array, Array]] = field(default_factory=dict)  # and which rows are true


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
            self._tally.signs[self._name.encode() + rows.tobytes()] = rows, np.array(true)


def _waits(position: Position) -> bool:
    return position.question is not None and not position.question.slight


def trials(seeds: range, tapes: Path) -> list[Trial]:
    kinds = {seed: _KINDS[seed % len(_KINDS)] for seed in seeds}
    return [
        Trial(f"{kind}-{seed}", draw_evening(seed, kind), _TURNS, tapes=tapes)
        for seed, kind in kinds.items()
    ]


def fit(evenings: Sequence[Trial]) -> Weights:
    weights = GUESSES
    for _ in range(_ROUNDS):
        examples = Examples()
        for trial in tqdm(evenings, unit="evening", disable=None):
            trial.play(examples, weights, doubt=0.005, audit=Collector)  # asking keeps the rivals
        weights = GUESSES | dict(zip(_NAMES, likeliest(list(examples.signs.values())), strict=True))
        print(f"{examples.turns:,} turns gave {len(examples.signs):,} examples")
    return weights


def likeliest(examples: Sequence[tuple[Array, Array]]) -> list[float]:
    """By Adam. No sign may come to speak for a history."""
    rows, true = (np.concatenate(part) for part in zip(*examples, strict=True))
    example = np.repeat(np.arange(len(examples)), [len(each) for each, _ in examples])
    guess = np.array([GUESSES[name] for name in _NAMES])
    spread = np.maximum(_TRUST * guess, _LEAST_SPREAD)
    weights, mean, square = guess, np.zeros_like(guess), np.ones_like(guess)
    for step in range(_STEPS):
        odds = np.exp(np.clip(-rows @ weights, -50, 50))
        chance, if_true = (
            part / np.bincount(example, part)[example] for part in (odds, odds * true)
        )
        slope = (if_true - chance) @ rows + (weights - guess) / spread**2
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights = np.maximum(weights - _RATE * (1 - step / _STEPS) * mean / np.sqrt(square), 0)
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
    parser.add_argument("--evenings", type=int, default=60)
    options = parser.parse_args()
    cv2.setNumThreads(1)
    write(fit(trials(range(options.evenings), options.tapes)))
