"""The referee's position as a view."""

from dataclasses import replace

from scorer.coach.advice import Advice, Coach
from scorer.coach.odds import risk
from scorer.core.keeps import Keep, best_of_each_size_first, holds, indexes
from scorer.core.phrases import outcome, sentences
from scorer.core.state import BankBar, State
from scorer.core.words import phrase, tr, trn
from scorer.referee import refusals
from scorer.referee.happenings import Changed, KeepMade
from scorer.referee.position import Phase, Position
from scorer.referee.referee import Referee
from scorer.referee.verdicts import Patience, Question
from scorer.view import wording
from scorer.view.asking import worded
from scorer.view.refusals import refusal
from scorer.view.view import KeepLine, Kind, ScoreLine, View


def present(referee: Referee, odds: bool, coach: Coach | None) -> View:
    position = referee.position
    game = position.game
    view = View(
        Kind.READY,
        game.player.name,
        text=_notice(position),
        headline=_headline(game, position.selection),
        receipt=wording.receipt(position.receipt, position.history) if position.receipt else "",
        round=game.round,
        scores=_scores(game),
    )
    if isinstance(position.receipt, KeepMade) and position.receipt.assumed and not view.text:
        view = replace(view, text=view.receipt, receipt="")  # a small screen drops receipts
    if referee.can_take_back:
        passed = wording.passed_bank(position.history)
        view = replace(view, passed=passed, receipt="", hint=tr("Hold Bank: take it back"))
    if question := referee.question:
        return _asking(view, question, game, answers(referee))
    if game.winner:
        return _won(view, position)
    if position.phase == Phase.FARKLE:
        return _farkle(view, game)
    advice = coach.advise(game, bank_takes_best=True) if coach else None
    view = replace(view, advice=_advice(advice, game) if advice else "")
    if selected := position.selection:
        return _keeps(view, position, selected, odds, advice)
    prompt = _throw(game.rules.dice)
    if (offer := game.piggyback) and offer.dice == game.rules.dice:
        prompt = sentences(prompt, wording.offer(offer, game))
    elif offer:
        prompt = trn(
            "Throw {count} die for {points}, or all",
            "Throw {count} dice for {points}, or all",
            offer.dice,
            points=offer.points,
        )
    return replace(view, text=view.text or prompt, roll=_roll_label(position, tr("Roll")))


def facts(referee: Referee) -> object:
    """All that `present` reads of the referee. While they are equal, so is its view."""
    at = referee.position
    told = at.receipt, at.refusal, at.question, referee.can_take_back
    return at.history, at.phase, at.selection, told


def answers(referee: Referee) -> tuple[str, ...]:
    """To the open question, in the order that `Referee.answer` takes."""
    if not referee.question:
        return ()
    words = worded(referee.question, referee.history.state)
    return (words.roll, words.bank, *words.more)


def _throw(count: int) -> str:
    return trn("Throw {count} die", "Throw {count} dice", count)


def _scores(game: State) -> tuple[ScoreLine, ...]:
    current = None if game.drawn else game.winner or game.player.name
    return tuple(ScoreLine(p.name, p.score, p.on_board, p.name == current) for p in game.contenders)


def _headline(game: State, selected: Keep | None) -> str:
    parts = []
    if selected and selected.dice == game.roll:
        parts.append(tr("Hot dice!"))
    if game.last_turns is not None and not game.winner:
        parts.append(tr("Last round: beat {points}", points=game.leader.score))
    elif game.piggyback and not game.winner:
        parts.append(tr("Piggyback on offer"))
    return " ".join(parts)


def _notice(position: Position) -> str:
    if position.phase == Phase.BANKING:
        return tr("Waiting for the dice")
    if waiting := position.question:
        if waiting.patience == Patience.ROLL:
            return refusal(refusals.NeedsRoll())
        return refusal(waiting.misfit) if waiting.misfit else ""
    return refusal(position.refusal) if position.refusal else ""


def _roll_label(position: Position, usual: str) -> str:
    waiting = position.question
    return tr("Count them") if waiting and waiting.patience == Patience.ROLL else usual


def _asking(view: View, question: Question, game: State, labels: tuple[str, ...]) -> View:
    return replace(
        view,
        kind=Kind.QUESTION,
        text=worded(question, game).text,
        receipt="",
        hint=tr("Hold Roll: more answers") if labels[2:] else view.hint,
        dice=question.dice,
        marked=question.marked,
        roll=labels[0],
        bank=labels[1],
        answers=labels,
    )


def _won(view: View, position: Position) -> View:
    """Of receipts, only a correction's still matters."""
    game, ending = position.game, position.game.ending
    receipt = view.receipt if isinstance(position.receipt, Changed) else ""
    view = replace(view, kind=Kind.WON, title=tr("{name} wins!", name=game.winner), receipt=receipt)
    if ending and position.history.last_roll:
        text = tr("{name} farkled", name=ending.name) if ending.farkle else ""
        view = replace(view, dice=ending.roll, text=text)
    if game.tied:
        view = replace(
            view, title=tr("A tie!"), text=outcome(game.winner or "", game.tied, game.drawn)
        )
    return replace(view, roll=tr("Play again"))


def _farkle(view: View, game: State) -> View:
    ending = game.ending
    assert ending
    parts = [wording.next_up(game.player.name, game)]
    if ending.overshot:
        parts.insert(0, tr("Over the target"))
    if ending.points:
        parts.insert(0, tr("Penalty {points}", points=-ending.points))
    text = view.text or sentences(*parts)
    view = replace(view, kind=Kind.FARKLE, title=ending.name, text=text, round=ending.round)
    return replace(view, dice=ending.roll, roll=tr("Next"), bank=tr("Next"))


def _advice(advice: Advice, game: State) -> str:
    parts = []
    if advice.keep:
        parts.append("\u2605" + (tr("Bank") if advice.bank else tr("Roll")))
    if len(game.players) > 1:
        chance = phrase("win {chance:.0%}") if advice.exact else phrase("win about {chance:.0%}")
        parts.append(tr(chance, chance=advice.win))
    return ", ".join(parts)


def _keeps(
    view: View, position: Position, selected: Keep, odds: bool, advice: Advice | None
) -> View:
    game = position.game
    keeps = tuple(
        KeepLine(
            keep,
            selected=keep == selected,
            risk=risk(game, keep) if odds else None,
            starred=advice is not None and keep == advice.keep,
        )
        for keep in best_of_each_size_first(game.keeps)
    )
    banks = {
        None: tr("Bank {points}", points=game.carried + game.keeps[0].points),
        BankBar.TOO_LITTLE: tr("Need {points}", points=game.least_bank),
        BankBar.HOT_DICE: tr("Must roll"),
    }
    roll = trn("Roll {count} die", "Roll {count} dice", selected.next)
    wrong = position.refusal.dice if isinstance(position.refusal, refusals.IllegalKeep) else ()
    kept = wrong if wrong and holds(game.roll, wrong) else selected.dice
    return replace(
        view,
        kind=Kind.KEEPS,
        total=game.carried + selected.points,
        dice=game.roll,
        marked=indexes(game.roll, kept),
        keeps=keeps,
        roll=_roll_label(
            position, _throw(selected.next) if position.phase == Phase.ARMED else roll
        ),
        bank=banks[game.bank_bar],
    )
