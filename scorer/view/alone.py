"""What is shown of a game that one player plays against par."""

from dataclasses import replace

from scorer.coach.solo import Review, Slip, finished_in
from scorer.core.history import History
from scorer.core.phrases import spaced
from scorer.core.words import number, tr, trn
from scorer.view.view import Kind, View

_MOST_SLIPS = 3


def with_par(view: View, history: History, review: Review | None) -> View:
    if not review:
        return view
    if view.kind == Kind.WON:
        return replace(view, title=_done(history), text=to_beat(history, review), dice=())
    between_turns = view.kind == Kind.READY and not view.headline
    return replace(view, headline=to_beat(history, review)) if between_turns else view


def to_beat(history: History, review: Review) -> str:
    par = number(review.par, ".1f") if review.exact else tr("about {par:.0f}", par=review.par)
    turns = finished_in(history)
    if review.best is None:
        return tr("Par is {par} turns", par=par)
    if turns and turns < review.best:
        return tr("A new best! Par is {par}", par=par)
    return tr("Par {par}, your best {best}", par=par, best=review.best)


def told(history: History, review: Review) -> list[str]:
    done = [_done(history)] if history.state.winner else []
    return [*done, to_beat(history, review), *story(review)]


def as_values(history: History, review: Review) -> dict[str, object]:
    """For the commands' and the routes' JSON."""
    return {
        "turns": history.state.turns,
        "par": round(review.par, 2),
        "exact": review.exact,
        "best": review.best,
        "points_left": review.points_left,
        "story": told(history, review) if history.state.winner else [],
    }


def story(review: Review) -> list[str]:
    """Where points were left, the costliest first."""
    if not review.slips:
        return [tr("Every choice was as good as the solver's")]
    left = tr("Better choices were worth about {points} points", points=review.points_left)
    return [left, *map(_slip, review.slips[:_MOST_SLIPS])]


def _done(history: History) -> str:
    return trn("Done in {count} turn!", "Done in {count} turns!", history.state.turns)


def _slip(slip: Slip) -> str:
    values = {
        "round": slip.round,
        "roll": spaced(slip.roll),
        "kept": spaced(slip.kept),
        "better": spaced(slip.better_keep),
        "points": slip.points,
    }
    if slip.better_banked:
        return tr("Turn {round}, roll {roll}: banking {better} was worth {points} more", **values)
    if slip.banked:
        return tr(
            "Turn {round}, roll {roll}: keeping {better} and rolling was worth {points} more"
            " than the bank",
            **values,
        )
    return tr(
        "Turn {round}, roll {roll}: keeping {better} was worth {points} more than {kept}", **values
    )
