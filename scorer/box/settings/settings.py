"""The settings file. Every key is optional; systemd/settings.toml documents them all."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from hardware.boards import BOARDS, Board
from hardware.machine import is_pi
from scorer.box import advice
from scorer.box.camera.address import UnclearPassword, stream_url
from scorer.box.outputs import voice
from scorer.core import moves, parsing
from scorer.core.errors import InvalidInput
from scorer.core.rules import PRESETS, Rules
from scorer.core.words import tr
from scorer.menu.console import BUTTONS
from scorer.store.files.rulefile import load_rules
from scorer.store.files.tomlfile import read_toml
from scorer.web.sites import Sites

USUAL_PATH = Path("/etc/farkle/settings.toml")
_USUAL_MODEL = "display-hat-mini"
_NAMED_CAMERAS = ("pi", "phone", "none")
_WIRING = ("chip_select", "dc", "reset", "backlight", "offset", "address", "device")


@dataclass(frozen=True)
class Settings:
    """The settings, checked. The defaults are those of an empty file."""

    board: Board | None = BOARDS[_USUAL_MODEL]  # None: a browser is the display
    buttons: dict[str, int] = field(default_factory=BOARDS[_USUAL_MODEL].buttons.copy)
    buzzer: int | None = None
    dim_after: int = 300
    large_type: bool = False
    voice: str = "turns"
    voice_device: str = "default"
    camera: str = "pi"
    camera_device: int | str = 0
    mains_hz: int = 50
    players: tuple[str, ...] = ("Player 1", "Player 2")
    rules: Rules = field(default_factory=Rules)
    coach: str = "odds"
    phone: bool = False
    port: int = 8080
    address: str = "0.0.0.0"
    hosts: tuple[str, ...] = ()
    origins: tuple[str, ...] = ()
    public: bool = False
    owner_code: str = field(default="", repr=False)

    @property
    def house_rules(self) -> Rules | None:
        """The rules, unless they are a preset in every value. A shared name is not enough."""
        return None if self.rules in map(Rules.preset, PRESETS) else self.rules

    @property
    def camera_source(self) -> str:
        """As `--camera` takes it."""
        return self.camera if self.camera in _NAMED_CAMERAS else str(self.camera_device)

    @property
    def stream_url(self) -> str | None:
        return str(self.camera_device) if _is_url(self.camera_device) else None


class BadSettings(InvalidInput):
    """Carries the settings that did make sense, so that the display can still say what is wrong."""

    def __init__(self, path: Path | None, problems: list[str], usable: Settings) -> None:
        super().__init__(f"{path}: {'; '.join(problems)}" if path else "; ".join(problems))
        self.problems, self.usable = problems, usable


class Key(NamedTuple):
    read: Callable[[str, Any], Any]  # takes a value as people type it, such as "Yes" or "GPIO12"
    field: str = ""  # of `Settings`, if the value goes straight there


def keys(folder: Path) -> dict[str, Key]:
    """Every key of the file. A rules file is looked for in `folder`."""

    def number(low: int, high: int) -> Callable[[str, Any], int]:
        return partial(parsing.whole_number, low=low, high=high)

    def choice(*valid: str) -> Callable[[str, Any], str]:
        return partial(parsing.one_of, valid=valid)

    return {
        "display.model": Key(choice(*BOARDS, "none")),
        "display.rotate": Key(partial(_number_among, valid=(0, 90, 180, 270))),
        "display.dim_after": Key(number(0, 86_400), "dim_after"),
        "display.large_type": Key(parsing.switch, "large_type"),
        "display.chip_select": Key(number(0, 1)),
        "display.dc": Key(number(0, 27)),
        "display.reset": Key(_pin),
        "display.backlight": Key(_pin),
        "display.offset": Key(number(0, 80)),
        "display.invert": Key(parsing.switch),
        "display.address": Key(number(3, 0x77)),
        "display.device": Key(_text),
        **{f"buttons.{name}": Key(_pin) for name in BUTTONS},
        "buzzer.pin": Key(_pin, "buzzer"),
        "voice.level": Key(partial(_level, levels=voice.LEVELS), "voice"),
        "voice.device": Key(_text, "voice_device"),
        "camera.kind": Key(choice("usb", "stream", *_NAMED_CAMERAS), "camera"),
        "camera.device": Key(_camera_device, "camera_device"),
        "camera.mains_hz": Key(partial(_number_among, valid=(0, 50, 60)), "mains_hz"),
        "game.players": Key(_players, "players"),
        "game.rules": Key(partial(_rules, folder), "rules"),
        "game.coach": Key(partial(_level, levels=advice.LEVELS), "coach"),
        "phone.enabled": Key(parsing.switch, "phone"),
        "phone.port": Key(_port, "port"),
        "phone.address": Key(_text, "address"),
        "phone.hosts": Key(_list, "hosts"),
        "phone.origins": Key(_list, "origins"),
        "kiosk.public": Key(parsing.switch, "public"),
        "kiosk.code": Key(_code, "owner_code"),
    }


def load_settings(path: Path | None, overrides: Mapping[str, Any] | None = None) -> Settings:
    """`overrides` come from the command line. They are keyed like "display.model", and win."""
    if path is None and USUAL_PATH.exists():
        path = USUAL_PATH
    written, problems = {}, []
    if path:
        try:
            written = _flattened(read_toml(path))
        except InvalidInput as error:
            problems.append(str(error).removeprefix(f"{path}: "))
    known = keys(path.parent if path else Path())
    given: dict[str, Any] = {}
    for key, value in {**written, **(overrides or {})}.items():
        try:
            name = parsing.one_of("setting", key, known)
            given[name] = known[name].read(name, value)
        except InvalidInput as error:
            problems.append(str(error))
    settings = _assemble(given, known)
    if problems := problems or _conflicts(settings):
        raise BadSettings(path, problems, settings)
    return settings


def camera_keys(source: str) -> dict[str, str]:
    """The settings that a value of `--camera` stands for."""
    if source.lower() in _NAMED_CAMERAS:
        return {"camera.kind": source.lower()}
    return {"camera.kind": "usb", "camera.device": source}


def with_camera(settings: Settings, source: str) -> Settings:
    if source in _NAMED_CAMERAS:
        return replace(settings, camera=source)
    try:
        device = _camera_device("camera", source)
    except UnclearPassword:
        raise
    except InvalidInput:
        example = "http://192.168.1.20:8080/video"
        problem = tr("a camera's address looks like {example}", example=example)
        raise InvalidInput(problem) from None
    return replace(settings, camera="stream" if _is_url(device) else "usb", camera_device=device)


def is_plain_computer(path: Path | None) -> bool:
    """Neither a Pi nor a settings file says that this is a box."""
    return path is None and not USUAL_PATH.exists() and not is_pi()


def for_a_computer(settings: Settings) -> Settings:
    """With nothing on pins: a browser is the display, the buttons and the voice."""
    camera = "none" if settings.camera == "pi" and not is_pi() else settings.camera
    return replace(settings, board=None, buttons={}, buzzer=None, camera=camera)


def _flattened(table: dict[str, Any]) -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for section, entries in table.items():
        if isinstance(entries, dict):
            flat |= {f"{section}.{key}": value for key, value in entries.items()}
        else:
            flat[section] = entries
    return flat


def _text(_name: str, value: Any) -> str:
    return str(value).strip()


def _list(name: str, value: Any) -> tuple[str, ...]:
    items = value.split(",") if isinstance(value, str) else value
    if not isinstance(items, list):
        raise InvalidInput(f"{name} must be a list, not {parsing.shown(value)}")
    return tuple(filter(None, (str(item).strip() for item in items)))


def _number_among(name: str, value: Any, valid: tuple[int, ...]) -> int:
    return int(parsing.one_of(name, value, [str(number) for number in valid]))


def _level(name: str, value: Any, levels: tuple[str, ...]) -> str:
    return parsing.one_of(name, "off" if value is False else value, levels)


def _pin(name: str, value: Any) -> int | None:
    text = str(value).strip().lower()
    if text in ("none", "off", "false"):
        return None
    return parsing.whole_number(f'{name} (a BCM pin, or "none")', text.removeprefix("gpio"), 0, 27)


def _port(name: str, value: Any) -> int:
    """Port 0 asks for any free one."""
    if str(value).strip() == "0":
        return 0
    return parsing.whole_number(name, value, 1024, 65_535)


def _code(name: str, value: Any) -> str:
    """A refusal does not repeat the value, since the display shows it."""
    code = "".join(str(value).split())
    if not re.fullmatch(r"([0-9]{4,12})?", code):
        raise InvalidInput(f"{name} must be 4 to 12 digits")
    return code


def _is_url(device: object) -> bool:
    return "://" in str(device)


def _camera_device(name: str, value: Any) -> int | str:
    """A refusal does not repeat the value, which may hold a password."""
    text = str(value).strip()
    if url := stream_url(text):
        return url
    if text.startswith("/dev/"):
        return text
    with suppress(InvalidInput):
        return parsing.whole_number(name, value, 0, 99)
    raise InvalidInput(
        f"{name} must be a webcam's number from 0 to 99, a path under /dev,"
        " or a stream's http:// or rtsp:// address"
    )


def _players(name: str, value: Any) -> tuple[str, ...]:
    names = value.split(",") if isinstance(value, str) else value
    if not isinstance(names, list):
        raise InvalidInput(f"{name} must be a list of names, not {parsing.shown(value)}")
    return tuple(player.name for player in moves.start(names, Rules()).players)


def _rules(folder: Path, _name: str, value: Any) -> Rules:
    text = str(value).strip()
    return load_rules(folder / text if Path(text).suffix else text)


def _assemble(given: dict[str, Any], known: dict[str, Key]) -> Settings:
    board = _board(given)
    values = {known[key].field: value for key, value in given.items() if known[key].field}
    if _is_url(values.get("camera_device")) and values.get("camera", "usb") == "usb":
        values["camera"] = "stream"
    return Settings(board, _buttons(given, board.buttons if board else {}), **values)


def _board(given: dict[str, Any]) -> Board | None:
    model = given.get("display.model", _USUAL_MODEL)
    if model == "none":
        return None
    board = BOARDS[model]
    wiring = {key: given[f"display.{key}"] for key in _WIRING if f"display.{key}" in given}
    quarter_turns = board.rotate + given.get("display.rotate", 0) // 90
    invert = board.invert != given.get("display.invert", False)
    return replace(board, rotate=quarter_turns % 4, invert=invert, **wiring)


def _buttons(given: dict[str, Any], usual: dict[str, int]) -> dict[str, int]:
    pins = {name: given.get(f"buttons.{name}", usual.get(name)) for name in BUTTONS}
    # A pin given to one button is taken from the optional button that had it by default.
    chosen = {pin for key, pin in given.items() if key.startswith("buttons.")}
    for name in ("next", "undo"):
        if f"buttons.{name}" not in given and pins[name] in chosen:
            pins[name] = None
    return {name: pin for name, pin in pins.items() if pin is not None}


def _conflicts(settings: Settings) -> list[str]:
    problems, board = [], settings.board
    users = [(f"buttons.{name}", pin) for name, pin in settings.buttons.items()]
    if settings.buzzer is not None:
        users.append(("buzzer.pin", settings.buzzer))
    if board:
        users = board.pins() + users
        missing = [name for name in ("roll", "bank") if name not in settings.buttons]
        problems += [f"buttons.{name} needs a pin" for name in missing]
    owners: dict[int, str] = {}
    for name, pin in users:
        if owners.setdefault(pin, name) != name:
            problems.append(f"GPIO {pin} is used by both {owners[pin]} and {name}")
    if settings.camera == "stream" and not settings.stream_url:
        problems.append('camera.kind is "stream", so camera.device must be its address')
    try:
        Sites(settings.hosts, settings.origins)
    except InvalidInput as error:
        problems.append(str(error))
    return problems
