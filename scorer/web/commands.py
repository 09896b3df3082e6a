"""The changes to the game that a page may ask for. Each class is the body of one route."""

import re
from collections.abc import Callable
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from scorer.core import events, parsing
from scorer.core.computer import computers_from, level_from
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.parsing import player_name
from scorer.core.rule import MAX_POINTS
from scorer.core.rules import RULE
from scorer.core.seating import MAX_PLAYERS
from scorer.core.sheet import Line, score_sheet
from scorer.core.words import again, tr
from scorer.menu.console import Console
from scorer.web import sheets
from scorer.web.snapshot import Controls, Table

T = TypeVar("T")
Values = dict[str, Any]
Action = Callable[[Controls], None]
Index = Annotated[int, Meta(ge=0)]
Face = Annotated[int, Meta(ge=1, le=6)]
Seat = Annotated[int, Meta(ge=0, lt=MAX_PLAYERS)]
Typed = Any  # a number as a person typed it, such as "1,250"
_BUTTONS = ("roll", "bank")


def parse(data: bytes) -> Values:
    try:
        return msgspec.json.decode(data, type=Values)
    except (ValueError, RecursionError) as error:
        raise InvalidInput(f"the request must be a JSON object ({error})") from None


def read(values: Values, kind: type[T]) -> T:
    try:
        return msgspec.convert(values, kind, strict=False)
    except msgspec.ValidationError as error:
        raise InvalidInput(f"bad request: {error}") from None


class Change(Struct, kw_only=True):
    revision: int

    def action(self, _table: Table, _by_owner: bool, /) -> Action:
        """Called off the table's thread, so that reading a file does not hold up play."""
        return self.apply

    def apply(self, controls: Controls) -> None:
        controls.referee.play(self.event())

    def event(self) -> events.Event:
        raise NotImplementedError


def by_route(*kinds: type[T]) -> dict[str, type[T]]:
    """`FixDie` is the body of /api/fix-die."""
    return {re.sub(r"\B([A-Z])", r"-\1", kind.__name__).lower(): kind for kind in kinds}


class Press(Change):
    button: str
    held: bool = False

    def apply(self, controls: Controls) -> None:
        button, console = parsing.one_of("button", self.button, _BUTTONS), controls.console
        if console.private and console.page and console.page.prompt and not self.held:
            item = _BUTTONS.index(button)  # the box's own buttons would close the owner's page
            console.choose(item, again(console.page.items[item][0]))
        else:
            controls.press(button, self.held)


class EnterRoll(Change):
    faces: list[Any]

    def apply(self, controls: Controls) -> None:
        controls.referee.enter(parsing.faces(self.faces))


class Keep(Change):
    dice: list[Any]

    def apply(self, controls: Controls) -> None:
        dice, referee = parsing.faces(self.dice), controls.referee
        if referee.question:
            raise IllegalMove(tr("answer the question first"))
        if not referee.history.state.roll:
            raise IllegalMove(tr("there is no roll on the table to keep dice from"))
        referee.choose(referee.history.state.find_keep(dice))


class EnterTurn(Change):
    points: Typed = None
    farkle: bool = False

    def event(self) -> events.Event:
        return events.Written(0 if self.farkle else _points(self.points), self.farkle)


class Skip(Change):
    def event(self) -> events.Event:
        return events.Skipped()


class Again(Change):
    def event(self) -> events.Event:
        return events.Rethrown()


class Answer(Change):
    index: Index

    def apply(self, controls: Controls) -> None:
        controls.referee.answer(self.index)


class TakeBack(Change):
    def apply(self, controls: Controls) -> None:
        controls.referee.take_back()


class Menu(Change):
    step: str

    def action(self, _table: Table, by_owner: bool) -> Action:
        steps: dict[str, Callable[[Console], None]] = {
            "open": lambda console: console.open_menu(owner=by_owner),
            "back": Console.go_back,
            "close": Console.leave_menu,
            "who-starts": Console.throw_to_start,
        }
        step = steps[parsing.one_of("step", self.step, steps)]
        return lambda controls: step(controls.console)


class Choose(Change):
    item: Index
    label: str | int

    def apply(self, controls: Controls) -> None:
        controls.console.choose(self.item, str(self.label))


class Type(Change):
    text: str

    def apply(self, controls: Controls) -> None:
        controls.console.type(self.text)


class Undo(Change):
    def apply(self, controls: Controls) -> None:
        controls.referee.undo()


class Redo(Change):
    def apply(self, controls: Controls) -> None:
        controls.referee.redo()


class FixDie(Change):
    wrong: Face
    right: Face

    def event(self) -> events.Event:
        return events.DieFixed(self.wrong, self.right)


class CorrectTurn(Change):
    turn: Index
    points: Typed = None
    farkle: bool = False

    def apply(self, controls: Controls) -> None:
        points = 0 if self.farkle else _points(self.points)

        def already_so(line: Line) -> bool:
            """A farkle may come back as the sheet gave it, with its penalty as its points."""
            if line.farkle:
                return points in (0, line.points)
            return not self.farkle and points == line.points

        lines = score_sheet(controls.referee.history)
        if not any(line.turn == self.turn and already_so(line) for line in lines):
            controls.referee.play(events.Corrected(self.turn, points, self.farkle))


class Join(Change):
    name: str
    seat: Seat | None = None

    def event(self) -> events.Event:
        return events.Joined(player_name(self.name), self.seat)


class Leave(Change):
    name: str

    def event(self) -> events.Event:
        return events.Left(player_name(self.name))


class Rename(Change):
    name: str
    to: str

    def event(self) -> events.Event:
        return events.Renamed(player_name(self.name), player_name(self.to))


class Reseat(Change):
    name: str
    seat: Seat

    def event(self) -> events.Event:
        return events.Reseated(player_name(self.name), self.seat)


class Computer(Change):
    name: str
    level: str | None = None
    real_dice: bool = False

    def event(self) -> events.Event:
        level = None if self.level is None else level_from(self.level)
        return events.Automated(player_name(self.name), level, self.real_dice)


class Target(Change):
    target: Typed

    def event(self) -> events.Event:
        label = tr(RULE["target"].label)
        return events.Retargeted(parsing.whole_number(label, self.target, 1, MAX_POINTS))


class NewGame(Change):
    players: list[str]
    rules: Values = {}
    computers: dict[str, str] = {}
    real_dice: bool = False

    def action(self, table: Table, _by_owner: bool) -> Action:
        offered = sheets.offered(table, sheets.readable(table))
        rules = sheets.rules_from(self.rules, offered)
        computers = computers_from(self.computers.items(), self.players, self.real_dice)

        def begin(controls: Controls) -> None:
            known = [*offered.values(), controls.referee.history.state.rules]
            controls.new_game(self.players, sheets.truly_named(rules, known), computers)

        return begin


def _points(typed: Typed) -> int:
    try:
        return parsing.whole_number("points", typed, -MAX_POINTS, MAX_POINTS)
    except InvalidInput:
        shown = parsing.shown(typed)
        raise InvalidInput(
            tr("points must be a whole number, such as 450, not {typed}", typed=shown)
        ) from None


CHANGES = by_route(*Change.__subclasses__())
