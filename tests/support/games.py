"""Short ways to play a game without a table."""

import contextlib

from scorer import FarkleError, Game, Rules
from scorer.core import events
from scorer.core.history import History

FARKLE, STRAIGHT, THOUSAND = "223466", "123456", "111234"


def new(players="Ann Ben", preset="standard", **rules):
    return Game(players.split(), Rules.preset(preset, **rules))


def play(game, *rolls):
    for roll in rolls:
        if game.roll(roll):
            game.bank()
    return game


def turn(history, points):
    """A real turn that banks exactly `points`, a 1 or a 5 at a time, or a farkle on two dice."""
    count = history.state.rules.dice
    if points == "farkle":
        first = (1, 1, 1, 5, 2, 3)[:count]
        return history.then(events.Rolled(first), events.Rolled((2, 3)[: count - 4]))
    while points:
        face = 1 if points >= 100 else 5
        history = history.then(events.Rolled((face, 2, 2, 3, 3, 4)[:count]), events.Kept((face,)))
        points, count = points - (100 if face == 1 else 50), history.state.keep.next
    return history.then(events.Banked(history.state.keep.dice))


def then(history, *steps):
    """Each step is an event, or a whole turn as `turn` takes it."""
    for step in steps:
        history = turn(history, step) if isinstance(step, int | str) else history.then(step)
    return history


def scored(players, *steps, preset="standard", **rules):
    return then(new(players, preset, **rules).history, *steps)


def scores(history):
    return {player.name: player.score for player in history.state.players}


def dice(rng, count):
    return tuple(rng.choices(range(1, 7), k=count))


def coached_game(rng, coach, start):
    """From a history or from names. Any illegal advice would raise here."""
    game = start if isinstance(start, History) else History.begin(start, coach.rules)
    while not (state := game.state).winner:
        advice = coach.advise(state, bank_takes_best=True)
        if advice.bank:
            game = game.then(events.Banked(advice.keep.dice))
            assert game.state.winner in (None, state.player.name)
        elif advice.keep:
            game = game.then(
                events.Kept(advice.keep.dice), events.Rolled(dice(rng, advice.keep.next))
            )
        else:
            count = state.piggyback.dice if advice.piggyback else state.rules.dice
            game = game.then(events.Rolled(dice(rng, count), advice.piggyback))
    return game


HOUSES = [
    Rules(target=2000, extend_sets=True),
    Rules(target=2000, final_round=False, piggyback=True, six_of_a_kind_wins=True),
    Rules.preset("zilch", target=1500, negative_scores=False),
    Rules.preset("greed", rounds=4, farkle_penalty=500, dead_throw_penalty=100, two_pairs=250),
    Rules(target=1500, exact_finish=True, must_roll_hot_dice=True, piggyback=True),
]


def unruly_game(rng, rules, length=100):
    """Every kind of event at random. Those that are refused are left out."""
    history = History.begin(["Ann", "Ben", "Cy"], rules)
    for _ in range(length):
        with contextlib.suppress(FarkleError):
            history = history.then(any_event(rng, history))
    return history


def any_event(rng, history):
    state = history.state
    if rng.random() < 0.75:
        if state.keep and rng.random() < 0.7 and not state.bank_bar:
            return events.Banked(state.keeps[0].dice)
        if state.piggyback and rng.random() < 0.5:
            return events.Rolled(dice(rng, state.piggyback.dice), piggyback=True)
        count = state.keep.next if state.keep else state.rules.dice
        return events.Rolled((2,) * count if rng.random() < 0.03 else dice(rng, count))
    name, other = rng.choice(state.players).name, rng.choice(["Ann", "Cy", "Dee", "Eli"])
    return rng.choice(
        [
            *(any_correction(rng, history) for _ in range(4)),
            events.DieFixed(*dice(rng, 2)),
            events.DieFixed(*dice(rng, 2)),
            events.Kept(rng.choice(state.keeps).dice if state.keeps else (1,)),
            events.Forfeited(rng.random() < 0.5),
            events.Written(rng.choice([0, 300, 1000]), rng.random() < 0.3),
            events.Skipped(),
            events.Rethrown(),
            events.Adjusted(name, rng.choice([-500, 50, 1000])),
            events.Joined(other, rng.choice([None, 0, 1])),
            events.Left(name),
            events.Renamed(name, other),
            events.Reseated(name, rng.randrange(3)),
            events.Reassigned(name),
            events.Retargeted(rng.choice([1000, 3000])),
        ]
    )


def any_correction(rng, history):
    which = rng.randrange(history.state.turns or 1)
    return events.Corrected(which, rng.choice([0, 300, 500, 1000, 2500]), rng.random() < 0.3)


def to_json(history):
    game = new()
    game.history = history
    return game.to_json()


def from_json(text):
    return Game.from_json(text).history
