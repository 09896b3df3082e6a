"""The pages that put a roll, a turn or a score right."""

from dataclasses import replace
from functools import partial

from scorer.core import events, phrases
from scorer.core.errors import IllegalMove
from scorer.core.keeps import best_of_each_size_first
from scorer.core.sheet import Line, score_sheet
from scorer.menu.entry import Dial, ask_faces, typed_faces
from scorer.menu.pages import CANCEL, Item, Page, confirm, pick
from scorer.referee.referee import Referee
from scorer.view import wording


def undo(referee: Referee) -> Page:
    what = wording.undo_preview(referee.history)
    if what is None:
        raise IllegalMove("nothing to undo")
    return confirm("Undo", f"Undo {what}?", "Undo", referee.undo)


def change_keep(referee: Referee) -> Page:
    keeps = best_of_each_size_first(referee.history.state.keeps)
    choices = ((f"{phrases.spaced(k.dice)} = {k.points:,}, roll {k.next}", k) for k in keeps)
    return pick("Keep", choices, referee.choose)


def fix_a_die(referee: Referee) -> Page:
    """The likeliest mistake is one press away. Any other takes the die, and then its face."""
    suspects = referee.suspects()
    dice = tuple(sorted(face for face, _ in suspects))

    def fix(wrong: int, right: int) -> None:
        referee.play(events.DieFixed(wrong, right))

    def should_be(wrong: int) -> Page:
        likely = next(runner_up for face, runner_up in suspects if face == wrong)
        faces = sorted(set(range(1, 7)) - {wrong}, key=lambda face: (face != likely, face))
        page = pick(f"The {wrong} is a", ((str(f), f) for f in faces), partial(fix, wrong))
        return replace(page, dice=dice, marked=(dice.index(wrong),))

    wrong, right = suspects[0]
    items: list[Item] = []
    if right and right != wrong:
        items.append((f"The {wrong} is a {right}", partial(fix, wrong, right)))
    marked = (dice.index(wrong),) if items else ()
    items += [(f"A {face} is wrong", partial(should_be, face)) for face in dict(suspects)]
    return Page("Fix a die", (*items, CANCEL), dice=dice, marked=marked)


def counts_to_enter(referee: Referee) -> tuple[int, ...]:
    """The likeliest first, and alone if the rules or a keep that was shown settle it."""
    counts, keep, question = referee.history.state.counts, referee.selection, referee.question
    likely = keep.next if keep else counts[-1]
    if question and len(question.dice) in counts:
        likely = len(question.dice)
    if not question and keep and (referee.memory.armed or referee.memory.selected):
        return (likely,)
    return tuple(sorted(counts, key=lambda count: (count != likely, -count)))


def enter_roll(referee: Referee) -> Page | None:
    counts = counts_to_enter(referee)
    if len(counts) == 1:
        return ask_faces(counts[0], referee.enter)
    choices = ((phrases.dice_count(count), count) for count in counts)
    page = pick("How many dice?", choices, lambda count: ask_faces(count, referee.enter))
    return replace(page, typing=typed_faces(referee.enter))


def correct_a_turn(referee: Referee) -> Page:
    def correct(turn: int, line: Line) -> Page:
        def done(points: int) -> None:
            referee.play(events.Corrected(turn, points))

        farkle: Item = ("A farkle", partial(referee.play, events.Corrected(turn, 0, farkle=True)))
        dial = Dial(line.name, done, others=() if line.farkle else (farkle,))
        return dial.page(max(line.points, 0))

    items = tuple(
        (f"Round {line.round}, {line.name}: {_outcome(line)}", partial(correct, line.turn, line))
        for line in reversed(score_sheet(referee.history))
        if line.turn is not None
    )
    return Page("Which turn?", (*items, CANCEL))


def _outcome(line: Line) -> str:
    return "farkle" if line.farkle else f"{line.points:,}"


def adjust_a_score(referee: Referee) -> Page:
    def adjust(name: str, score: int) -> Page:
        def done(wanted: int) -> None:
            if wanted != score:
                referee.play(events.Adjusted(name, wanted - score))

        return Dial(name, done, lowest=None).page(score)

    players = referee.history.state.players
    items = tuple((player.name, partial(adjust, player.name, player.score)) for player in players)
    return Page("Whose score?", (*items, CANCEL))
