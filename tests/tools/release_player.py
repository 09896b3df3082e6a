"""Runs inside an earlier release: plays unruly games, and stores them as that release does.

`python release_player.py FOLDER SEED...` leaves a state folder, with the results in truth.json.
Where the folder already has games, each unfinished one is played on first.
"""

import contextlib
import dataclasses
import json
import random
import sys
from pathlib import Path

from scorer.store.codec import Saved
from scorer.store.journal import Journal
from scorer.store.recording import Press, RecordingWriter
from vision.calibration import Calibration

from scorer.core import events
from scorer.core.errors import FarkleError
from scorer.core.history import History
from scorer.core.rules import Rules
from scorer.store.state_dir import StateDir

NAMES = ["Ann", "Ben", "Zo\u00eb", "Dee", "Eli"]
OPTIONS = {
    "target": [1000, 2000, 2000, 4000],
    "entry": [0, 0, 500],
    "final_round": [True, False],
    "piggyback": [True, False],
    "farkle_penalty": [0, 500],
    "six_of_a_kind_wins": [False, False, True],
    "exact_finish": [False, False, False, True],
    "rounds": [0, 0, 0, 0, 4],
    "dead_throw_penalty": [0, 0, 100],
    "negative_scores": [True, False],
}


def any_rules(rng):
    known = {field.name for field in dataclasses.fields(Rules)}
    while True:
        values = {key: rng.choice(among) for key, among in OPTIONS.items() if key in known}
        with contextlib.suppress(FarkleError):
            return Rules.preset(rng.choice(["standard", "zilch", "greed", "boxed"]), **values)


def any_move(rng, state):
    def dice(count):
        return (
            (2,) * count
            if rng.random() < 0.02
            else tuple(sorted(rng.choices(range(1, 7), k=count)))
        )

    if state.keep and rng.random() < 0.7 and state.turn_total >= state.least_bank:
        return [events.Banked(state.keep.dice)]
    if state.keep:
        keep = rng.choice(state.keeps)
        return [events.Kept(keep.dice), events.Rolled(dice(keep.next))]
    if state.piggyback and rng.random() < 0.5:
        return [events.Rolled(dice(state.piggyback.dice), True)]
    return [events.Rolled(dice(state.rules.dice))]


def any_change(rng, state):
    name, other, turn = (
        rng.choice(state.players).name,
        rng.choice(NAMES),
        rng.randrange(state.turns or 1),
    )
    points = rng.choice([0, 300, 500, 1000, 2500])
    changes = [
        ("Forfeited", rng.random() < 0.7),
        ("Adjusted", name, rng.choice([-1000, -500, 0, 50, 1000])),
        ("Joined", other),
        ("Left", name),
        ("Renamed", name, other),
        ("Reassigned", name),
        ("Reseated", name, rng.randrange(3)),
        ("Retargeted", rng.choice([1000, 3000])),
        ("DieFixed", rng.randint(1, 6), rng.randint(1, 6)),
        ("Automated", name, rng.choice([None, "casual"]), True),
        *[("Corrected", turn, points, rng.random() < 0.3)] * 4,
    ]
    if not hasattr(events, "Corrected") and state.turns:
        changes.append(("Adjusted", name, points - 500, turn))
    kind, *values = rng.choice([change for change in changes if hasattr(events, change[0])])
    return [getattr(events, kind)(*values)]


def played_on(rng, history):
    for _ in range(rng.randint(3, 50)):
        with contextlib.suppress(FarkleError):
            choose = any_move if rng.random() < 0.7 else any_change
            history = history.then(*choose(rng, history.state))
    last = history.last_step()
    return history.undo(last) if last and rng.random() < 0.15 else history


def result(history):
    state = history.state
    scores = getattr(state, "scores", None) or {p.name: p.score for p in state.players}
    in_play = None if state.winner else [state.player.name, state.turn_total]
    return {"scores": scores, "winner": state.winner, "in play": in_play}


def main(folder, seeds):
    state, known = StateDir(folder), folder / "truth.json"
    truth = json.loads(known.read_text()) if known.exists() else {"games": {}, "sheets": {}}
    journal = Journal(state.games)
    journal.resume()
    for number in [number for number, game in truth["games"].items() if not game["winner"]]:
        history = played_on(random.Random(number), journal.resume_game(int(number)).history)
        journal.save(Saved(history))
        truth["games"][number] = result(history)
    for seed in seeds:
        rng = random.Random(seed)
        rules = any_rules(rng)
        history = played_on(rng, History.begin(NAMES[: rng.randint(1, 4)], rules))
        if not history.events:
            continue
        journal.begin_game()
        journal.save(Saved(history))
        assert not journal.fault
        truth["games"][str(journal.game_id)] = result(history)
        writer = RecordingWriter(folder / "recordings" / f"{seed}", Calibration(), Saved(history))
        writer.add(Press(0.0, "roll", True))
        (folder / "recordings" / f"{seed}" / "truth.json").write_text(json.dumps(result(history)))
        if hasattr(state, "save_sheet") and len(truth["sheets"]) < 30:
            state.save_sheet(sheet := dataclasses.replace(rules, name=f"Ours {seed}"))
            truth["sheets"][sheet.name] = dataclasses.asdict(sheet)
    journal.close()
    known.write_text(json.dumps(truth))


if __name__ == "__main__":
    main(Path(sys.argv[1]), list(map(int, sys.argv[2:])))
