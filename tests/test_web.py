import csv
import http.client
import io
import json
import socket
from contextlib import ExitStack, closing

import cv2
import numpy as np
import pytest

from scorer import screens
from scorer.web import guard
from tests.devices import until
from tests.live import running


@pytest.fixture
def live(tmp_path):
    with running(tmp_path, phone=True, players=("<b>=1+1", "=1+1")) as box:
        yield box


def ask(live, path, body=None, paired=True, **headers):
    if paired:
        headers.setdefault("Authorization", f"Bearer {live.box.preferences['secret']}")
    if isinstance(body, dict):
        body = json.dumps({"revision": live.box.revision} | body)
    with closing(
        http.client.HTTPConnection("127.0.0.1", live.box.phone.server.port, timeout=30)
    ) as link:
        link.request(
            "GET" if body is None else "POST",
            path,
            body,
            {k.replace("_", "-"): v for k, v in headers.items()},
        )
        response = link.getresponse()
        data = response.read()
    return response.status, json.loads(data) if "json" in response.headers["Content-Type"] else data


def connect(live, request=b""):
    link = socket.create_connection(("127.0.0.1", live.box.phone.server.port), 30)
    link.sendall(request)
    return link


def test_it_is_off_until_the_menu_switches_it_on_and_the_code_scans_at_every_size(tmp_path):
    with running(tmp_path) as live:
        assert live.box.phone.server is None
        live.menu("Phone page")
        live.press("bank")
        link = f"{live.box.phone.server.url()}#{live.box.preferences['secret']}"
        for size in screens.SIZES:
            shown = np.asarray(screens.draw(live.view, size).convert("L"))
            shown = cv2.resize(
                np.pad(shown[:, : 64 if size[0] == 128 else None], 9, constant_values=255),
                None,
                fx=4,
                fy=4,
                interpolation=0,
            )
            assert cv2.QRCodeDetectorAruco().detectAndDecode(shown)[0] == link
    with running(tmp_path) as live:
        assert link.endswith(live.box.preferences["secret"])
        assert ask(live, "/api/paired")[0] == 200


def test_without_the_secret_nothing_changes_and_no_camera_is_served(live):
    live.throw("111346")
    assert ask(live, "/api/state", paired=False)[1]["turn_total"] == 1000
    assert ask(live, "/api/camera.jpg")[1][:2] == b"\xff\xd8"
    old = f"Bearer {live.box.preferences['secret']}"
    live.menu("Phone page", "Unpair")
    live.press("bank")
    for offered in ({"paired": False}, {"Authorization": old}, {"Authorization": "Bearer é"}):
        assert (
            ask(live, "/api/undo", {}, **offered)[0]
            == ask(live, "/api/camera.jpg", **offered)[0]
            == 401
        )
    assert ask(live, "/api/state")[1]["turn_total"] == 1000


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 421),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_refused(live, headers, status):
    assert (
        ask(live, "/api/state", **headers)[0]
        == ask(live, "/api/join", {"name": "Eve"}, **headers)[0]
        == status
    )
    assert len(live.scores) == 2


def test_two_taps_on_a_stale_page_undo_once(live):
    live.throw("111346")
    live.press("bank")
    seen = {"revision": live.box.revision}
    assert [ask(live, "/api/undo", seen)[0] for _ in range(2)] == [200, 409]
    assert live.view.total == 1000


def test_bad_requests_are_named_and_change_nothing(live):
    for path, body, status, cause in [
        ("join", "x" * 5000, 413, "limit of 4,096"),
        ("join", "[" * 3000, 400, "JSON object"),
        ("join", {"name": 7}, 400, "must be text"),
        ("join", {"name": "\ud800"}, 400, "control character"),
        ("undo", {"revision": None}, 400, "revision"),
        ("fix-die", {"wrong": 1, "right": 9}, 400, "right must be"),
        ("correct-turn", {"turn": 3, "points": 50}, 400, "no finished turn"),
        ("new-game", {"players": ["A"], "rules": {"targt": 1}}, 400, "did you mean target"),
        ("new-game", {"players": []}, 400, "1 to 8"),
        ("games/99", None, 400, "no game 99"),
    ]:
        got, answer = ask(live, f"/api/{path}", body)
        assert (got, cause in answer["error"]) == (status, True), answer
    assert live.box.referee.history.events == ()


def test_corrections_and_exports_keep_names_as_text(live):
    for roll in ("111346", "256663"):
        live.throw(roll)
        live.press("bank")
    assert ask(live, "/api/correct-turn", {"turn": 0, "points": "1,100"})[0] == 200
    rows = list(csv.DictReader(io.StringIO(ask(live, "/api/export.csv")[1].decode("utf-8-sig"))))
    assert [(row["player"], row["total"]) for row in rows] == [
        ("<b>=1+1", "1100"),
        ("'=1+1", "650"),
    ]
    (game,) = ask(live, "/api/export.json")[1]["games"]
    assert [player["name"] for player in game["players"]] == ["<b>=1+1", "=1+1"]


def test_streams_are_limited_and_deaf_or_vanished_phones_hold_nothing_up(live):
    request = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stack:
        phones = [stack.enter_context(connect(live, request)) for _ in range(guard.MAX_STREAMS)]
        assert all(b"200 OK" in phone.recv(20) for phone in phones)
        assert ask(live, "/api/events")[0] == 503
        live.throw("111346")
        live.press("bank")
        until(lambda: b"banks 1,000" in phones[0].recv(1 << 16))
    until(lambda: b"200 OK" in connect(live, request).recv(20))


def test_connections_are_limited_and_silent_ones_are_dropped(live, monkeypatch):
    monkeypatch.setattr(guard, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(guard, "PATIENCE", 1.0)
    with ExitStack() as stack:
        silent = []
        for count in range(3):
            silent.append(stack.enter_context(connect(live)))
            until(lambda count=count: len(live.box.phone.server.connections) > count)
        assert stack.enter_context(connect(live)).recv(1) == b""
        assert len(live.box.phone.server.connections) == 3
        assert [link.recv(1) for link in silent] == [b""] * 3
    assert ask(live, "/api/state")[0] == 200
