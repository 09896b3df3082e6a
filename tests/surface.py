"""Lists what a checkout offers to programs: routes, JSON keys, commands, flags and Python names.

It uses only what is public, so it runs on any release. To freeze a new one, in its checkout:

    python -m tests.surface > fixtures/released/NAME.json
"""

import contextlib
import http.client
import inspect
import io
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest import mock

import cv2

import scorer
import vision
from scorer.cli.main import main

FIXTURES = Path(__file__).parents[1] / "fixtures"
PHOTO = FIXTURES / "turns" / "123456.jpg"
PATIENCE = 120  # seconds; it only stops a failure from hanging
_TYPES = {bool: "switch", int: "number", float: "number", str: "text", list: "list", dict: "object"}
_ANY_THROW_WINS = {"entry": 0, "no_score": 500, "target": 50, "final_round": False}


def shape(value, path=""):
    """The type of each key, such as {".players[].name": "text"}. A null is "any"."""
    found = {path: _TYPES.get(type(value), "any")}
    if isinstance(value, dict):
        for key, item in value.items():
            found |= shape(item, f"{path}.{key}")
    elif isinstance(value, list) and value and isinstance(value[0], dict | list):
        for item in value:
            found = shape(item, f"{path}[]") | found
    return found


def python_names():
    """Each public name, with its parameters in order. One that may be left out ends in "="."""

    def parameters(thing):
        if not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception)):
            return []
        listed = inspect.signature(thing).parameters.values()
        return [each.name + "=" * (each.default is not each.empty) for each in listed]

    found = {}
    for module in (scorer, vision):
        for name in getattr(module, "__all__", ()):
            thing = getattr(module, name)
            found[f"{module.__name__}.{name}"] = parameters(thing)
            members = vars(thing) if inspect.isclass(thing) else ()
            for member in (m for m in members if not m.startswith("_")):
                found[f"{module.__name__}.{name}.{member}"] = parameters(getattr(thing, member))
    return found


def farkle(*arguments, stdin=""):
    out, typed = io.StringIO(), io.TextIOWrapper(io.BytesIO(stdin.encode()))
    quiet = contextlib.redirect_stderr(io.StringIO())
    with mock.patch("sys.stdin", typed), contextlib.redirect_stdout(out), quiet:  # noqa: SIM117
        with contextlib.suppress(SystemExit):
            main([str(argument) for argument in arguments])
    return out.getvalue()


def flags():
    commands = re.findall(r"^ {4}(\w+) ", farkle("--help"), re.M)
    usages = {name: farkle(name, "--help").partition("\n\n")[0] for name in commands}
    return {name: sorted(set(re.findall(r"--[\w-]+", text))) for name, text in usages.items()}


def printed(folder):
    """The shape of what each command prints with --json."""
    with contextlib.closing(sqlite3.connect(folder / "games.sqlite")) as games:
        games.executescript((FIXTURES / "formats/v1/evening.sql").read_text())
    (folder / "settings.toml").write_text('[camera]\nkind = "none"\n')
    three = "--scores", "0,0,0", "--target", 2000  # for two, the whole game would be solved first
    moves = "roll 111534\nkeep 111\nkeep 3\nroll 523\nbank\nroll 152346\ncorrect 1 600\nsheet\n"
    runs = {
        "read": [PHOTO, "--die-px", 48],
        "watch": [_video(folder), "--die-px", 32],
        "score": ["111534"],
        "rules": ["zilch"],
        "play": [],
        "replay": [FIXTURES / "formats/v1/recording"],
        "odds": [],
        "advise": ["111534", *three],
        "stats": ["--state-dir", folder, "--game", 2],
        "doctor": ["--state-dir", folder, "--settings", folder / "settings.toml"],
    }
    found = {}
    for name, arguments in runs.items():
        lines = farkle(name, *arguments, "--json", stdin=moves).splitlines()
        found[name] = shape([json.loads(line) for line in lines])
    return found


def _video(folder):
    """The first throw of a recorded game."""
    frames = [cv2.imread(str(FIXTURES / f"games/keep-strip/{n:04}.jpg")) for n in range(1, 10)]
    path, size = folder / "throw.avi", frames[0].shape[1::-1]
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 15, size)
    for frame in frames[:1] * 10 + frames + frames[-1:] * 15:
        writer.write(frame)
    writer.release()
    return path


class Visit:
    """Asks a running demo, and notes the shape of each answer that is not a refusal."""

    def __init__(self, port):
        self.port, self.secret, self.shapes = port, "", {}

    def ask(self, path, body=None):
        method = "GET" if body is None else "POST"
        link = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        with contextlib.closing(link):
            data = json.dumps(body) if isinstance(body, dict) else body
            link.request(method, path, data, {"Authorization": f"Bearer {self.secret}"})
            with link.getresponse() as response:
                if response.status != 200:
                    return response.status
                kind, value = self._read(response, path)
        route = f"{method} {re.sub('[0-9]+', 'ID', path)}"
        self.shapes[route] = self.shapes.get(route, {}) | shape(value) | {"": kind}
        return value

    def change(self, route, **values):
        while self.ask(f"/api/{route}", values | {"revision": self.state()["revision"]}) == 409:
            pass

    def state(self, until=lambda _: True):
        deadline = time.monotonic() + PATIENCE
        while not until(state := self.ask("/api/state")):
            assert time.monotonic() < deadline, state
            time.sleep(0.1)
        return state

    def _read(self, response, path):
        kind = response.headers.get_content_type()
        if path == "/api/calls":
            self.change("join", name="Di")
        if kind == "text/event-stream":
            return kind, json.loads(next(line for line in response if line[:5] == b"data:")[5:])
        if kind == "text/csv":
            return kind, dict.fromkeys(response.readline().decode("utf-8-sig").strip().split(","))
        return kind, json.loads(response.readline()) if "json" in kind else None


def routes():
    """The demo has every route of the box, and its own besides."""
    command = [sys.executable, "-u", "-m", "scorer", "demo", "--port", "0", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            visit = Visit(int(re.search(r"127\.0\.0\.1:(\d+)", demo.stdout.readline())[1]))
            _play(visit)
        finally:
            demo.terminate()
    return visit.shapes


def _play(visit):
    greetings = visit.ask("/table/setup"), visit.ask("/table/stream")
    visit.secret = next(each["secret"] for each in greetings if isinstance(each, dict))
    visit.ask("/api/calls")
    visit.change("join", name="Eve")
    visit.change("rename", name="Eve", to="Eva")
    visit.change("reseat", name="Eva", seat=1)
    visit.change("leave", name="Eva")
    visit.change("undo")
    visit.change("redo")
    visit.change("leave", name="Eva")  # the first release has no redo
    visit.change("new-game", players=["Ann", "Ben", "Cy"], rules=_ANY_THROW_WINS)
    visit.ask("/table/throw", {})
    visit.state(lambda state: state["keeps"] or _answer_any_question(visit, state))
    for path in ("/table/stream", "/table/frames", "/api/events", "/api/feed", "/api/display"):
        visit.ask(path)
    _tap(visit, "bank")
    game = visit.state(lambda state: state["winner"])["game_id"]
    visit.change("correct-turn", turn=0, points=25)
    visit.change("target", target=10_000)
    visit.change("enter-roll", faces=[1, 1, 1, 2, 3, 4])
    visit.change("fix-die", wrong=2, right=5)
    visit.change("save-sheet", rules={"name": "Ours"})
    visit.change("tray", tray=[0, 0, 1, 1])
    for path in ("", "scores", "tv", "display", "static/icon.svg"):
        visit.ask(f"/{path}")
    for name in ("rules", "rule-list", "games", f"games/{game}", "stats", "paired", "camera.jpg"):
        visit.ask(f"/api/{name}")
    for name in ("export.json", "export.csv"):
        visit.ask(f"/api/{name}")
    visit.change("resume-game", game=1)
    visit.ask("/table/tap", {"name": "next"})
    visit.ask("/table/menu", {})
    visit.change("press", button="roll")
    visit.ask("/table/light", {"level": 100})
    visit.ask("/table/autoplay", {"on": False})
    visit.ask("/table/photo", PHOTO.read_bytes())


def _tap(visit, name):
    for down in (True, False):
        visit.ask("/table/button", {"name": name, "down": down})


def _answer_any_question(visit, state):
    if state["phase"] == "question":
        _tap(visit, "roll")


def surface():
    with tempfile.TemporaryDirectory() as folder:
        commands = printed(Path(folder))
    return {"python": python_names(), "flags": flags(), "commands": commands, "routes": routes()}


if __name__ == "__main__":
    print(json.dumps(surface(), indent=1))
