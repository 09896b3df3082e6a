"""The pages that put a roll, a turn or a score right."""

from dataclasses import replace
from functools import partial

from scorer.core import events, moves, phrases
from scorer.core.errors import IllegalMove
from scorer.core.keeps import Keep, best_of_each_size_first
from scorer.core.phrases import as_dice
from scorer.core.sheet import Line, score_sheet
from scorer.core.words import tr, trn
from scorer.menu.entry import Dial, ask_faces, typed_faces
from scorer.menu.pages import CANCEL, Item, Page, confirm, pick
from scorer.referee.referee import Referee
from scorer.view import wording


def page(referee: Referee) -> Page:
    items: list[Item] = [
        (tr("Write down the turn"), partial(write_down, referee)),
        (tr("Change keep"), partial(change_keep, referee)),
        (tr("Enter a roll"), partial(enter_roll, referee)),
        (tr("Redo"), referee.redo),
        (tr("Correct a turn"), partial(correct_a_turn, referee)),
        (tr("Adjust a score"), partial(adjust_a_score, referee)),
    ]
    return Page(tr("Correct"), (*items, CANCEL))


def write_down(referee: Referee) -> Page:
    """The dial starts at what the turn would bank now."""
    game = referee.history.state
    referee.history.then(events.Written(farkle=True))  # is there a person's turn to write down?
    farkle: Item = (tr("A farkle"), partial(referee.play, events.Written(farkle=True)))
    dial = Dial(
        game.player.name, lambda total: referee.play(events.Written(total)), others=(farkle,)
    )
    return dial.page(game.carried + game.keeps[0].points if game.roll else 0, cursor=2)


def undo(referee: Referee) -> Page:
    what = wording.undo_preview(referee.history)
    if what is None:
        raise IllegalMove(tr("nothing to undo"))
    return confirm(
        tr("Undo"), tr("{step}. Take it back?", step=what), tr("Yes, undo"), referee.undo
    )


def change_keep(referee: Referee) -> Page:
    keeps = best_of_each_size_first(referee.history.state.keeps)
    if not keeps:
        raise IllegalMove(tr("there is no roll on the table to keep dice from"))
    return pick(tr("Keep which dice?"), ((_keep(keep), keep) for keep in keeps), referee.choose)


def _keep(keep: Keep) -> str:
    return trn(
        "{dice} = {points}, roll {count} die",
        "{dice} = {points}, roll {count} dice",
        keep.next,
        dice=as_dice(keep.dice),
        points=keep.points,
    )


def fix_a_die(referee: Referee) -> Page:
    """The likeliest mistake is one press away. Any other takes the die, and then its face."""
    if not referee.history.last_roll:
        raise IllegalMove(tr("there is no roll to fix"))
    suspects = referee.suspects()
    dice = tuple(sorted(face for face, _ in suspects))

    def fix(wrong: int, right: int) -> None:
        referee.play(events.DieFixed(wrong, right))

    def should_be(wrong: int) -> Page:
        likely = next(runner_up for face, runner_up in suspects if face == wrong)
        faces = sorted(set(range(1, 7)) - {wrong}, key=lambda face: (face != likely, face))
        title = tr("Change {wrong} to", wrong=as_dice([wrong]))
        page = pick(title, ((f"{f} {as_dice([f])}", f) for f in faces), partial(fix, wrong))
        return replace(page, dice=dice, marked=(dice.index(wrong),))

    wrong, right = suspects[0]
    items: list[Item] = []
    if right and right != wrong:
        label = tr("Change {wrong} to {right}", wrong=as_dice([wrong]), right=as_dice([right]))
        items.append((label, partial(fix, wrong, right)))
    marked = (dice.index(wrong),) if items else ()
    items += [
        (tr("{dice} is wrong", dice=as_dice([face])), partial(should_be, face))
        for face in dict(suspects)
    ]
    return Page(tr("Fix a die"), (*items, CANCEL), dice=dice, marked=marked)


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
    """In mid-turn it asks how many, since the dice may be the next player's: a roll that was
    scored at a guessed count would spill its other faces into the game, as presses."""
    game = referee.history.state
    if game.winner and not referee.question:
        raise moves.game_over(game)
    counts = tuple(dict.fromkeys((*counts_to_enter(referee), game.rules.dice)))
    if len(counts) == 1:
        return ask_faces(counts[0], referee.enter)
    choices = ((phrases.dice_count(count), count) for count in counts)
    page = pick(tr("How many dice?"), choices, lambda count: ask_faces(count, referee.enter))
    return replace(page, typing=typed_faces(referee.enter))


def correct_a_turn(referee: Referee) -> Page:
    def correct(turn: int, line: Line) -> Page:
        def done(points: int) -> None:
            referee.play(events.Corrected(turn, points))

        farkle: Item = (
            tr("A farkle"),
            partial(referee.play, events.Corrected(turn, 0, farkle=True)),
        )
        dial = Dial(line.name, done, others=() if line.farkle else (farkle,))
        return dial.page(max(line.points, 0))

    items = tuple(
        (_turn(line), partial(correct, line.turn, line))
        for line in reversed(score_sheet(referee.history))
        if line.turn is not None
    )
    if not items:
        raise IllegalMove(tr("no turn has been played yet"))
    return Page(tr("Which turn?"), (*items, CANCEL))


def _turn(line: Line) -> str:
    outcome = tr("farkle") if line.farkle else tr("skipped") if line.skipped else line.points
    return tr("Round {round}, {name}: {outcome}", round=line.round, name=line.name, outcome=outcome)


def adjust_a_score(referee: Referee) -> Page:
    def adjust(name: str, score: int) -> Page:
        def done(wanted: int) -> None:
            if wanted != score:
                referee.play(events.Adjusted(name, wanted - score))

        return Dial(name, done, lowest=None).page(score)

    players = referee.history.state.players
    items = tuple((player.name, partial(adjust, player.name, player.score)) for player in players)
    return Page(tr("Whose score?"), (*items, CANCEL))
