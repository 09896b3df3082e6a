"""Seeded evenings, each acted out in front of a box and audited. Each is filmed only once."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from scorer.core.rules import PRESETS, Rules
from scorer.lab.audit import Audit, Tally
from scorer.lab.evening import Evening
from scorer.lab.rehearsal import FilmedRehearsal, Rehearsal, seated
from scorer.lab.tapes import read_tape, write_tape
from scorer.referee.disputes import DOUBT
from scorer.referee.signs import WEIGHTS
from vision.infer.signs import Weights
from vision.read.reader import Reader

_reader = cache(Reader)


@dataclass(frozen=True)
class Trial:
    name: str
    evening: Evening
    turns: int | None = None  # None plays the game out
    rules: Rules | None = None  # None takes the presets in turn
    tapes: Path | None = None  # None tells the box the truth, with no pixels

    def play(
        self,
        tally: Tally,
        weights: Weights = WEIGHTS,
        doubt: float = DOUBT,
        audit: type[Audit] = Audit,
    ) -> Rehearsal:
        evening = self.evening
        start = evening.start(self.rules or Rules.preset([*PRESETS][evening.seed % len(PRESETS)]))
        path = self.tapes and self.tapes / f"{self.name}.jsonl.gz"
        tape = read_tape(path) if path and path.exists() else None
        box = seated(evening, start, tape, _reader() if path and tape is None else None)
        box.referee.weights, box.referee.doubt = weights, doubt
        game = evening.game(box.play, start, audit(box, tally, self.name))
        while not game.truth.state.winner and game.truth.state.turns != self.turns:
            game.play_turn()
        if path and isinstance(box, FilmedRehearsal):
            write_tape(path, box.tape)
        return box
