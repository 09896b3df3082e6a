"""docs/programmers/routes.md lists exactly the routes and fields that the box has."""

import json
import re
from pathlib import Path
from typing import get_args

from scorer.core import events
from scorer.core.rule import RuleKind
from scorer.view.wording import CallKind
from scorer.web import tidying
from scorer.web.api import CHANGES
from scorer.web.exports import EVENTS
from tests.scorer.web.served import FARKLE, server_sent

PAGE = (Path(__file__).parents[3] / "docs/programmers/routes.md").read_text()
OWNERS = "The owner's changes"
BY_NAME = ("scores", "departed", "story.plays", "players[].against")


def rows(heading):
    """For each row of a section's tables, what is in backquotes in its two cells."""
    section = re.search(rf"^#+ {heading}\n(.*?)(?=^#|\Z)", PAGE, re.M | re.S)[1]
    cells = re.findall(r"^\| (`.*?) \| (.+) \|$", section, re.M)
    return [[re.findall("`(.*?)`", cell) for cell in row] for row in cells]


def documented(*headings):
    written = (field for heading in headings for fields, _ in rows(heading) for field in fields)
    return {field for each in written for field in spelled_out(each)}


def spelled_out(written):
    """`a.{b,c}` stands for `a.b` and `a.c`."""
    stem, brace, ends = written.partition(".{")
    return [f"{stem}.{end}" for end in ends[:-1].split(",")] if brace else [written]


def fields(value, path=""):
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return set().union(*(fields(item, f"{path}[]") for item in value))
    if not isinstance(value, dict) or path == "rules":
        return {path}
    named = (("*" if path in BY_NAME else key, item) for key, item in value.items())
    return set().union(*(fields(item, f"{path}.{key}".lstrip(".")) for key, item in named))


def test_every_route_is_documented(box):
    served = {f"POST /api/{name}" for name in CHANGES}
    for route in box.server._app.router.routes():
        path = route.resource.canonical
        if route.method != "HEAD" and path.startswith("/api/") and "{change}" not in path:
            served |= {f"{route.method} {path}".replace("{form}", form) for form in ("csv", "json")}
    assert (
        documented("Reading", "Playing", OWNERS, "Backups", "The camera", "The box itself")
        == served
    )


def test_every_field_of_every_answer_is_documented(box):
    with box.open("/api/calls") as calls:
        box.turns("111346", FARKLE)
        assert fields(next(server_sent(calls))) == documented("Call")
    box.throw("155346")
    with box.open("/api/feed") as feed:
        assert set(json.loads(feed.readline())) == documented("Feed line")
    assert fields(box.get("/api/state")) == documented("Game", "State")
    assert fields(box.get("/api/display")) == documented("Display")
    assert fields(box.get("/api/rule-list")[0]) == documented("Rule")
    assert fields(box.post("delete-game?preview", game=1)) == documented("Plan")
    assert fields(box.get("/api/games/1")) == documented("Game", "Past game")
    header = box.get("/api/export.csv").decode("utf-8-sig").splitlines()[0]
    assert set(header.split(",")) == documented("CSV")
    export = box.get("/api/export.json")
    game = fields(export["games"][0] | {"events": [], "rule_sheet": []})
    own = {f"games[].{field}" for field in game - documented("Game")}
    assert set(export) | own == documented("Export")
    box.bank()
    box.post("leave", name="Ben")
    assert fields(box.get("/api/games")[0]) == documented("Summary")


def test_every_field_of_the_records_is_documented(box):
    rules = {"target": 1000, "final_round": False}
    box.post("new-game", players=["Ann", "Hal"], computers={"Hal": "casual"}, rules=rules)
    box.turns("111346")
    box.post("new-game", players=["Ann"], rules=rules)
    box.turns("111346")
    assert fields(box.get("/api/stats")) == documented("Statistics")
    assert fields(box.get(f"/api/games/{box.get('/api/state')['game_id']}")["alone"]) == documented(
        "Alone"
    )


def test_every_kind_and_event_is_documented():
    assert [kind for kind in (*CallKind, *RuleKind) if f'"{kind}"' not in PAGE] == []
    assert set(get_args(events.Move | events.Change)) <= set(EVENTS)
    assert {name: set(listed) for names, listed in rows("Event") for name in names} == {
        name: set(keys) for name, *keys in EVENTS.values()
    }


def test_every_field_that_a_change_reads_is_documented():
    for (route,), listed in rows("Playing") + rows(OWNERS):
        body = (CHANGES | tidying.CHANGES)[route.removeprefix("POST /api/")]
        assert set(body.__struct_fields__) == {"revision", *listed}, route
