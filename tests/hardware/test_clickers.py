import queue
import time
from contextlib import contextmanager

import pytest

from hardware import clickers

pytest.importorskip("evdev", reason="evdev is for Linux")
from tests.support.clickers import Node, stand_in


@pytest.fixture
def plug_in(tmp_path, monkeypatch):
    stand_in(tmp_path, monkeypatch.setattr)
    monkeypatch.setattr(clickers, "_LOOK_EVERY", 0.02)
    return lambda number, kind: Node(tmp_path / f"event{number}", kind)


@contextmanager
def listening():
    """Yields a function that waits for so many edges."""
    edges = queue.SimpleQueue()
    with clickers.clickers(lambda *edge: edges.put(edge)):
        yield lambda count: [edges.get(timeout=30) for _ in range(count)]
    assert edges.empty()


def until(condition):
    while not condition():
        time.sleep(0.01)


def tap(button):
    return [(button, True), (button, False)]


def test_a_presenter_rolls_and_banks_and_its_other_buttons_do_nothing(plug_in):
    presenter = plug_in(0, "presenter")
    with listening() as edges:
        for key in ("F5", "ESC", "B", "PAGEDOWN"):
            presenter.send(key, 1, 0)
        assert edges(2) == tap("bank")
        presenter.send("PAGEUP", 1, 2, 2, 0)
        assert edges(2) == tap("roll")
        assert presenter.grabbed
    assert not presenter.grabbed


def test_a_remote_that_sleeps_lets_go_and_works_again_under_its_old_name(plug_in):
    with listening() as edges:
        for _ in range(2):
            remote = plug_in(3, "shutter's volume")
            remote.send("VOLUMEUP", 1)
            assert edges(1) == [("bank", True)]
            remote.unplug()
            assert edges(1) == [("bank", False)]


def test_speakers_a_television_and_the_power_button_are_left_alone(plug_in, caplog):
    kinds = "USB speaker", "Bluetooth speaker", "television", "power button", "presenter"
    *others, taken = [plug_in(number, kind) for number, kind in enumerate(kinds)]
    taken.grab()
    keyboard = plug_in(9, "keyboard")
    with listening() as edges:
        keyboard.send("VOLUMEUP", 1, 0)
        keyboard.send("DOWN", 1, 0)
        assert edges(2) == tap("next")
        assert not any(node.grabbed for node in others)
    assert caplog.text.count("cannot use") == 1


def test_f2_gives_a_keyboard_back_for_logging_in(plug_in):
    keyboard = plug_in(0, "keyboard")
    with listening() as edges:
        keyboard.send("SPACE", 1, 0)
        assert edges(2) == tap("bank")
        keyboard.send("F2", 1)
        until(lambda: not keyboard.grabbed)
        plug_in(1, "presenter").send("PAGEUP", 1, 0)
        assert edges(2) == tap("roll")
        assert not keyboard.grabbed


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ([("bank", 0, 10)], [("bank", 80, 90)]),
        ([("bank", 0, 1000)], [("bank", 80, 1080)]),
        ([("roll", 0, 100), ("bank", 30, 130)], [("roll", 80, 210)]),
        ([("bank", 0, 100), ("roll", 30, 130)], [("roll", 80, 210)]),
        ([("roll", 0, 45), ("bank", 90, 135)], [("roll", 80, 215)]),
        ([("roll", 0, 60), ("bank", 200, 260)], [("roll", 80, 140), ("bank", 280, 340)]),
    ],
    ids=["tap", "hold", "two nodes", "the other order", "one after the other", "two presses"],
)
def test_the_keys_of_one_button_make_one_press(keys, wanted):
    """Each is a button, and the milliseconds at which it goes down and up."""
    edges = []
    presses = clickers.Presses(lambda button, down: edges.append((button, down, now)))
    for now in range(1200):
        for node, (button, down, up) in enumerate(keys):
            if now == down:
                presses.down(str(node), 0, button, now / 1000)
            if now == up:
                presses.up(str(node), 0, now / 1000)
        presses.tick(now / 1000 + 1e-6)
    assert edges == [e for b, down, up in wanted for e in ((b, True, down), (b, False, up))]
