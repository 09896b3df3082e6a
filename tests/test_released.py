"""All that each release offered to programs is still there, with the same types."""

import json

import pytest

from tests import surface
from tests.support.paths import FIXTURES

RELEASES = {path.stem: json.loads(path.read_text()) for path in FIXTURES.glob("released/*.json")}


def each(part):
    assert RELEASES
    return [(release, *item) for release in RELEASES for item in RELEASES[release][part].items()]


def lost(part, today):
    return [
        f"{name} {key} ({was} in the {release} release, now {now})"
        for release, name, keys in each(part)
        for key, was in keys.items()
        if (now := today.get(name, {}).get(key)) != was and (not now or "any" not in (was, now))
    ]


def test_every_route_answers_with_its_keys():
    assert lost("routes", surface.routes()) == []


def test_every_command_prints_its_keys(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    assert lost("commands", surface.printed(tmp_path)) == []


def test_every_command_takes_its_flags():
    today = surface.flags()
    assert [
        (name, f) for _, name, flags in each("flags") for f in flags if f not in today[name]
    ] == []


@pytest.mark.parametrize("release", RELEASES)
def test_every_python_name_takes_its_arguments(release):
    today = surface.python_names()
    for name, was in RELEASES[release]["python"].items():
        now = today[name]
        if name == "scorer.Rules":  # whose many arguments can only sensibly be given by name
            assert set(was) <= set(now)
        else:
            assert now[: len(was)] == was, name
            assert all(added.endswith("=") for added in now[len(was) :]), name
