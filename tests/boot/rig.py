"""What lies outside the box: a rendered tray, fingers on the buttons and eyes on the display."""

import json
import socket
import sys
import threading
import time
from collections import deque
from dataclasses import replace
from socketserver import ThreadingMixIn
from types import SimpleNamespace
from xmlrpc.server import SimpleXMLRPCRequestHandler, SimpleXMLRPCServer

import cv2

from hardware.boards import BOARDS
from hardware.protocols import FPS
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play
from tests.boot.machine import until

SOCKET = "/srv/rig.socket"  # in the container, which may have no network
_TAP, _HOLD = 0.1, 1.2  # seconds


class _Handler(SimpleXMLRPCRequestHandler):
    disable_nagle_algorithm = False  # which only TCP has


class _Server(ThreadingMixIn, SimpleXMLRPCServer):
    address_family, daemon_threads = socket.AF_UNIX, True

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # the test kills the box on purpose
            super().handle_error(request, client_address)


class _Camera(FilmCamera):
    """A loaded machine slows the film, and a slow throw would seem to place the dice."""

    shows_hands = False

    def paint(self, moment, just_before=None):
        return super().paint(moment if self.shows_hands else replace(moment, arm=None), just_before)


class Rig:
    """Serves the stand-ins at `SOCKET`. `views` holds all that the display has shown."""

    def __init__(self, machine):
        self.play, self.views = Play(seed=1), []
        self.buttons = BOARDS["display-hat-mini"].buttons
        self.camera_plugged_in, self.bus_hangs = True, False
        self._camera = _Camera(die_px=44, table=2)
        self._film, self._presses, self._frame_at = deque(), deque(), 0.0
        self._render()
        server = _Server(str(machine.path(SOCKET)), _Handler, logRequests=False, allow_none=True)
        machine.path(SOCKET).chmod(0o666)
        for function in (self.has_camera, self.frame, self.take_presses, self.show):
            server.register_function(function)
        threading.Thread(target=server.serve_forever, daemon=True).start()

    # What the stand-ins call.

    def has_camera(self):
        return self.camera_plugged_in

    def frame(self):
        """A slow machine gets the film in slow motion, and so misses none of it."""
        time.sleep(max(self._frame_at + 1 / FPS - time.monotonic(), 0))
        self._frame_at = time.monotonic()
        return self._film.popleft() if len(self._film) > 1 else self._film[0]

    def take_presses(self):
        return [self._presses.popleft()] if self._presses else []

    def show(self, view):
        if self.bus_hangs:
            self.bus_hangs = False
            threading.Event().wait()
        self.views.append(SimpleNamespace(**json.loads(view)))

    # What a player does.

    def film(self):
        """Shows the camera what has been played since the last time."""
        self._render()
        until("the box to watch the film", lambda: len(self._film) == 1)

    def clear_the_tray(self):
        """With the hand in view, since dice that just vanish mean that the picture had frozen."""
        self.play.lift()
        self._camera.shows_hands = True
        self._render()
        self._camera.shows_hands = False

    def press(self, button, held=False):
        time.sleep(1)  # the box ignores a press that follows hard on a change
        self._presses.append((self.buttons[button], _HOLD if held else _TAP))
        until("the box to read its buttons", lambda: not self._presses)
        time.sleep(_HOLD if held else _TAP)

    def expect(self, what, matches):
        def in_view():
            return next(filter(matches, self.views[-1:]), None)

        return until(f"the display to show {what}", in_view)

    def choose(self, *labels):
        """Presses the button that the display labels with one of these, once it does."""
        view = self.expect(" or ".join(labels), lambda view: {view.roll, view.bank} & {*labels})
        self.press("roll" if view.roll in labels else "bank")
        return view

    def menu(self, *path):
        self.press("roll", held=True)
        for label in path:
            self._select(label)

    def _select(self, label):
        def item_in(view):
            return next((n for n, item in enumerate(view.items) if item.startswith(label)), None)

        view = self.expect(f"a menu with {label}", lambda view: item_in(view) is not None)
        wanted, count = item_in(view), len(view.items)
        self._presses.extend([(self.buttons["roll"], _TAP)] * ((wanted - view.cursor) % count))
        self.expect(f"{label} selected", lambda view: view.cursor == wanted)
        self.press("bank")

    def _render(self):
        self.play.wait(1)
        frames = self._camera.frames(self.play.take())
        self._film.extend([cv2.imencode(".jpg", frame)[1].tobytes() for _, frame in frames])
