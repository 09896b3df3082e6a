"""The changes that a paired phone may ask for, from JSON to an action on the table."""

import json
from collections.abc import Callable
from typing import Any

import msgspec

from scorer import languages
from scorer.core import events, names, parsing
from scorer.core.computer import computers_from, level_from
from scorer.core.errors import IllegalMove, InvalidInput
from scorer.core.rule import MAX_POINTS
from scorer.core.seating import MAX_PLAYERS
from scorer.core.sheet import Line, score_sheet
from scorer.core.words import tr
from scorer.menu.console import Console
from scorer.web.guard import NameTaken
from scorer.web.sheets import rules_from
from scorer.web.snapshot import Controls, Table
from vision.calibrate.calibration import Corners, box_around

Values = dict[str, Any]
Action = Callable[[Controls], None]
_LEAST_TRAY = 0.05  # of the picture, across and down


def parse(data: bytes) -> Values:
    try:
        values = json.loads(data)
    except (ValueError, RecursionError):
        values = None
    if not isinstance(values, dict):
        raise InvalidInput("the request must be a JSON object")
    return values


def action(name: str, values: Values, table: Table) -> Action:
    """Checks all that can be checked without the game, and so off the table's thread."""
    name = parsing.one_of("change", name, NAMES)
    if name == "new-game":
        return _new_game(values, table)
    if name == "save-sheet":
        return _save_sheet(values, table)
    return _PLAIN[name](values)


def _number(values: Values, key: str, low: int, high: int) -> int:
    return parsing.whole_number(key, values.get(key), low, high)


def _name(values: Values, key: str = "name") -> str:
    return parsing.player_name(values.get(key, ""))


def _seat(values: Values) -> int:
    return _number(values, "seat", 0, MAX_PLAYERS - 1)


def _play(event: events.Event) -> Action:
    return lambda controls: controls.referee.play(event)


def _press(values: Values) -> Action:
    button = parsing.one_of("button", values.get("button"), ("roll", "bank"))
    held = parsing.switch("held", values.get("held", False))
    return lambda controls: controls.press(button, held)


def _faces(values: Values, key: str) -> parsing.Faces:
    if not isinstance(values.get(key), list):
        raise InvalidInput(f"{key} must be a list, such as [1, 1, 5, 3, 4, 6]")
    return parsing.faces(values[key])


def _enter_roll(values: Values) -> Action:
    faces = _faces(values, "faces")
    return lambda controls: controls.referee.enter(faces)


def _keep(values: Values) -> Action:
    dice = _faces(values, "dice")

    def choose(controls: Controls) -> None:
        referee = controls.referee
        if referee.question:
            raise IllegalMove(tr("answer the question first"))
        if not referee.history.state.roll:
            raise IllegalMove(tr("there is no roll on the table to keep dice from"))
        referee.choose(referee.history.state.find_keep(dice))

    return choose


def _menu(values: Values) -> Action:
    steps = {"open": Console.open_menu, "back": Console.go_back, "close": Console.leave_menu}
    step = steps[parsing.one_of("step", values.get("step"), steps)]
    return lambda controls: step(controls.console)


def _choose(values: Values) -> Action:
    item, label = _number(values, "item", 0, MAX_POINTS), str(values.get("label"))
    return lambda controls: controls.console.choose(item, label)


def _type(values: Values) -> Action:
    text = values.get("text")
    if not isinstance(text, str):
        raise InvalidInput("text must be a string")
    return lambda controls: controls.console.type(text)


def _fix_die(values: Values) -> Action:
    return _play(events.DieFixed(_number(values, "wrong", 1, 6), _number(values, "right", 1, 6)))


def _correct_turn(values: Values) -> Action:
    turn = _number(values, "turn", 0, MAX_POINTS)
    farkle = parsing.switch("farkle", values.get("farkle", False))
    points = 0 if farkle else _points(values)

    def already_so(line: Line) -> bool:
        """A farkle may come back as the sheet gave it, with its penalty as its points."""
        if line.farkle:
            return points in (0, line.points)
        return not farkle and points == line.points

    def correct(controls: Controls) -> None:
        lines = score_sheet(controls.referee.history)
        if not any(line.turn == turn and already_so(line) for line in lines):
            controls.referee.play(events.Corrected(turn, points, farkle))

    return correct


def _points(values: Values) -> int:
    try:
        return _number(values, "points", -MAX_POINTS, MAX_POINTS)
    except InvalidInput:
        typed = parsing.shown(values.get("points"))
        raise InvalidInput(
            tr("points must be a whole number, such as 450, not {typed}", typed=typed)
        ) from None


def _join(values: Values) -> Action:
    seat = None if values.get("seat") is None else _seat(values)
    return _play(events.Joined(_name(values), seat))


def _new_game(values: Values, table: Table) -> Action:
    players = values.get("players")
    if not isinstance(players, list):
        raise InvalidInput("players must be a list of names")
    rules = rules_from(values.get("rules", {}), table)
    levels = values.get("computers", {})
    if not isinstance(levels, dict):
        raise InvalidInput('computers must be an object, such as {"Ben": "expert"}')
    computers = computers_from(levels.items(), players, _real_dice(values))
    return lambda controls: controls.new_game(players, rules, computers)


def _computer(values: Values) -> Action:
    level = None if values.get("level") is None else level_from(values["level"])
    return _play(events.Automated(_name(values), level, _real_dice(values)))


def _real_dice(values: Values) -> bool:
    return parsing.switch("real_dice", values.get("real_dice", False))


def _save_sheet(values: Values, table: Table) -> Action:
    rules = rules_from(values.get("rules"), table)
    if not rules.name or not values["rules"].get("name"):
        raise InvalidInput(tr("give these rules a name"))
    asked = values.get("replace")
    replace = None if asked is None else parsing.switch("replace", asked)

    def save(controls: Controls) -> None:
        held = names.find(rules.name, _sheet_names(table))
        if held and not (held == rules.name if replace is None else replace):
            raise NameTaken(held)
        controls.save_sheet(rules)

    return save


def _sheet_names(table: Table) -> list[str]:
    try:
        return list(table.sheets())
    except InvalidInput:
        return []  # saving deals with a file that cannot be read


def _resume_game(values: Values) -> Action:
    game_id = _number(values, "game", 1, 2**40)
    return lambda controls: controls.resume_game(game_id)


def _language(values: Values) -> Action:
    code = languages.known(values.get("language"))
    return lambda controls: controls.set_language(code)


def _tray(values: Values) -> Action:
    corners = None if values.get("corners") is None else _corners(values["corners"])
    edges = list(box_around(corners)) if corners else values.get("tray")
    shares = isinstance(edges, list) and all(type(n) in (int, float) and 0 <= n <= 1 for n in edges)
    if not isinstance(edges, list) or not shares or len(edges) != 4:
        raise InvalidInput("tray must be left, top, right and bottom, each from 0 to 1")
    left, top, right, bottom = map(float, edges)
    if min(right - left, bottom - top) < _LEAST_TRAY:
        raise InvalidInput(
            tr("the tray must span at least {share:.0%} of the picture each way", share=_LEAST_TRAY)
        )
    return lambda controls: controls.set_tray((left, top, right, bottom), corners)


def _corners(value: object) -> Corners:
    try:
        corners: Corners = msgspec.convert(value, Corners)
        box_around(corners)
    except ValueError:
        raise InvalidInput(tr("the four corners must go clockwise round the tray")) from None
    return corners


_PLAIN: dict[str, Callable[[Values], Action]] = {
    "press": _press,
    "enter-roll": _enter_roll,
    "keep": _keep,
    "menu": _menu,
    "choose": _choose,
    "type": _type,
    "undo": lambda _: lambda controls: controls.referee.undo(),
    "redo": lambda _: lambda controls: controls.referee.redo(),
    "fix-die": _fix_die,
    "correct-turn": _correct_turn,
    "join": _join,
    "computer": _computer,
    "leave": lambda values: _play(events.Left(_name(values))),
    "rename": lambda values: _play(events.Renamed(_name(values), _name(values, "to"))),
    "reseat": lambda values: _play(events.Reseated(_name(values), _seat(values))),
    "target": lambda values: _play(events.Retargeted(_number(values, "target", 1, MAX_POINTS))),
    "resume-game": _resume_game,
    "tray": _tray,
    "language": _language,
    "save-turn": lambda _: lambda controls: controls.save_turn(),
}
NAMES = (*_PLAIN, "new-game", "save-sheet")
