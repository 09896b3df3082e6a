"""Who may ask what, and the server's limits."""

import socket
from contextlib import ExitStack

import ifaddr
import pytest

from scorer.core.errors import InvalidInput
from scorer.web import guard, tidying
from scorer.web.api import CHANGES
from scorer.web.sites import Sites
from tests.support.devices import until

PAIRED_ONLY = (
    "/api/paired",
    "/api/display",
    "/api/camera.jpg",
    "/api/report.zip",
    "/api/saved-turn",
    "/api/wifi",
    "/api/backup.zip",
)
CHANGING = (*CHANGES, *tidying.CHANGES, "restore", "delete-game?preview")
OVERLAY = "http://overlay.lan:3000"


def test_without_the_secret_nothing_changes_and_nothing_private_is_served(box):
    box.throw("111346")
    old = f"Bearer {box.secret}"
    box.unpair()
    for offered in ({"paired": False}, {"Authorization": old}, {"Authorization": "Bearer é"}):
        assert {box.ask(f"/api/{name}", {}, **offered)[0] for name in CHANGING} == {401}
        assert {box.ask(path, **offered)[0] for path in PAIRED_ONLY} == {401}
        with box.open("/api/feed", **offered) as feed:
            assert b'"display"' not in feed.readline()
    assert box.ask("/api/state", paired=False)[1]["turn_total"] == 1000


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "other.example"}, 421),
        ({"Origin": "http://other.example"}, 403),
        ({"Origin": "http://overlay.lan:3001"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec_Fetch_Site": "cross-site"}, 403),
    ],
)
def test_other_sites_are_refused(serve, headers, status):
    box = serve(hosts=("farkle.lan",), origins=(OVERLAY,))
    with box.open("/api/state", **headers) as response:
        assert response.status == status
        assert "Access-Control-Allow-Origin" not in response.headers
    assert box.ask("/api/join", {"name": "Eve"}, **headers)[0] == status
    assert len(box.scores) == 2


def test_a_named_host_is_the_box_itself(serve):
    box = serve(hosts=("Farkle.LAN",))
    own = {"Host": "farkle.lan:8080", "Origin": "http://farkle.lan:8080"}
    assert box.ask("/api/join", {"name": "Eve"}, **own)[0] == 200


def test_the_names_that_a_home_network_gives_the_box_work_and_no_other(box, monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "Farkle")
    for host in ("farkle", "farkle.local.", "farkle-2.local", "FARKLE.lan:80", "farkle.fritz.box"):
        assert box.ask("/api/state", Host=host)[0] == 200, host
    for host in ("farkle.example", "farkle.lan.example", "other.lan", "farkle-2.box", "afarkle"):
        status, answer = box.ask("/api/state", Host=host)
        assert (status, "phone.hosts" in answer["error"]) == (421, True), host


def test_a_named_origin_may_read_but_never_change_even_with_the_secret(serve):
    box = serve(origins=(OVERLAY + "/",))
    overlay = {"Origin": OVERLAY, "Sec_Fetch_Site": "cross-site"}
    for path in ("/api/state", "/api/events", "/api/calls", "/api/games", "/api/export.csv"):
        with box.open(path, paired=False, **overlay) as response:
            assert response.status == 200
            assert response.headers["Access-Control-Allow-Origin"] == OVERLAY
    assert {box.ask(path, **overlay)[0] for path in PAIRED_ONLY} == {403}
    assert box.ask("/api/join", {"name": "Eve"}, **overlay)[0] == 403
    with box.open("/api/feed", **overlay) as feed:
        assert b'"paired": false' in feed.readline()


@pytest.mark.parametrize(
    "bad",
    [{"hosts": [text]} for text in ("*", "", "http://farkle.lan", "farkle.lan:8080")]
    + [{"origins": [text]} for text in ("*", "null", "overlay.lan", "http://overlay.lan/page")],
)
def test_a_host_or_origin_that_could_never_match_is_refused_with_an_example(bad):
    with pytest.raises(InvalidInput, match="such as"):
        Sites(**bad)


@pytest.mark.parametrize(
    ("addresses", "shown"),
    [
        (["127.0.0.1", "169.254.3.4", "192.168.1.20"], "192.168.1.20"),
        (["127.0.0.1", "169.254.3.4"], "169.254.3.4"),
        (["10.41.0.1", "10.0.0.5"], "10.0.0.5"),
        (["169.254.3.4", "10.41.0.1"], "10.41.0.1"),
        (["127.0.0.1"], None),
    ],
)
def test_the_address_to_pair_with_is_one_that_a_phone_can_reach(box, monkeypatch, addresses, shown):
    ips = [ifaddr.IP(("fe80::1", 0, 0), 64, "a"), *(ifaddr.IP(ip, 24, "a") for ip in addresses)]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("a", "a", ips)])
    monkeypatch.setattr(box.server, "_address", "0.0.0.0")
    assert box.url == (shown and f"http://{shown}:{box.server.port}/")


def test_streams_are_limited_and_deaf_or_vanished_phones_hold_nothing_up(box):
    request = b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n"
    with ExitStack() as stack:
        phones = [stack.enter_context(box.connect(request)) for _ in range(guard.MAX_STREAMS)]
        assert all(b"200 OK" in phone.recv(20) for phone in phones)
        assert {box.ask(path, paired=False)[0] for path in ("/api/events", "/api/calls")} == {503}
        with box.open("/api/feed") as paired:
            assert b'"paired": true' in paired.readline()
        box.turns("111346")
        until(lambda: b'"score": 1000' in phones[0].recv(1 << 16))

    def admitted():
        with box.connect(request) as phone:
            return b"200 OK" in phone.recv(20)

    until(admitted)


def test_idle_connections_make_room_and_silent_ones_are_dropped(box, monkeypatch):
    monkeypatch.setattr(guard, "MAX_CONNECTIONS", 3)
    monkeypatch.setattr(guard, "PATIENCE", 2.0)
    with ExitStack() as stack:
        silent = []
        for count in range(3):
            silent.append(stack.enter_context(box.connect()))
            until(lambda count=count: len(box.server.connections) > count)
        assert box.ask("/api/state")[0] == 200
        assert [link.recv(1) for link in silent] == [b""] * 3
    until(lambda: not box.server.connections)


def test_connections_that_are_all_in_use_are_limited(box, monkeypatch):
    monkeypatch.setattr(guard, "MAX_CONNECTIONS", 2)
    with box.open("/api/feed"), box.open("/api/feed"), box.connect() as third:
        assert third.recv(1) == b""
