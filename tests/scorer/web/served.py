"""A real box with no panel, serving its pages on 127.0.0.1, and played by typed rolls."""

import http.client
import json
import socket
import threading
import time
from contextlib import closing, contextmanager
from dataclasses import replace

import numpy as np

from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.core import parsing
from scorer.core.rules import Rules
from scorer.store.state_dir import StateDir
from tests.support.devices import ScriptedCamera
from vision.calibrate.calibration import Calibration

PATIENCE = 60  # seconds; it only stops a failing test from hanging
FARKLE = "223346"
EIGHT = ("Grandma", "Grandpa", "Wolfeschlegelsteinhausen", "Mary Anne Featherstone", *"EFGH")


class Served:
    def __init__(
        self, folder, camera=False, calibrated=True, wifi=None, clock=time.monotonic, **settings
    ):
        self.state = StateDir(folder)
        felt = ScriptedCamera(np.full((240, 320, 3), (70, 120, 50), np.uint8))
        if camera and calibrated:
            self.state.save_calibration(Calibration(40, (0.1, 0.1, 0.9, 0.9)))
        usual = Settings(board=None, buttons={}, players=("Ann", "Ben"), rules=Rules(entry=0))
        chosen = replace(usual, address="127.0.0.1", port=0, **settings)
        self.loop = MainLoop(
            chosen, self.state, Devices(open_camera=(lambda: felt) if camera else None, clock=clock)
        )
        self.loop.pairing.wifi = wifi

    server = property(lambda self: self.loop.pages.server)
    url = property(lambda self: self.server.url())
    secret = property(lambda self: self.loop.preferences.secret)
    history = property(lambda self: self.loop.keeper.referee.history)
    game = property(lambda self: self.history.state)
    scores = property(lambda self: {player.name: player.score for player in self.game.players})

    def on_table(self, work):
        return self.loop.call(work).result(PATIENCE)

    def play(self, *happened):
        for event in happened:
            self.on_table(lambda event=event: self.loop.keeper.referee.play(event))

    def throw(self, faces):
        self.on_table(lambda: self.loop.keeper.referee.enter(parsing.faces(faces)))

    def bank(self):
        self.post("press", button="bank")
        assert not self.game.roll

    def turns(self, *throws):
        """One throw a turn, banked if it scores."""
        for faces in throws:
            self.throw(faces)
            if self.game.roll:
                self.bank()

    def new_game(self, names, **rules):
        self.on_table(lambda: self.loop.keeper.new_game(names, Rules(**{"entry": 0} | rules)))

    @contextmanager
    def frozen(self, run_there=None):
        """The table's loop hangs while the web server runs on; or another thread does."""
        hung, thawed = threading.Event(), threading.Event()
        (run_there or self.loop.call)(lambda: (hung.set(), thawed.wait(PATIENCE)))
        hung.wait(PATIENCE)
        try:
            yield
        finally:
            thawed.set()

    def choose(self, *labels):
        for label in labels:
            self.post("choose", item=self.get("/api/display")["items"].index(label), label=label)

    def open_in_menu(self, *labels):
        self.post("menu", step="open")
        self.choose(*labels)

    def unpair(self):
        self.open_in_menu("More", "Phone page", "Unpair all phones")
        self.post("choose", item=1, label="Unpair")
        self.post("menu", step="close")

    @contextmanager
    def open(self, path, body=None, paired=True, **headers):
        if paired:
            headers.setdefault("Authorization", f"Bearer {self.secret}")
        if isinstance(body, dict):
            body = json.dumps({"revision": self.loop.keeper.revision} | body)
        link = http.client.HTTPConnection("127.0.0.1", self.server.port, timeout=PATIENCE)
        with closing(link):
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            link.request("GET" if body is None else "POST", path, body, named)
            with link.getresponse() as response:
                yield response

    def ask(self, path, body=None, **options):
        """The status and the answer."""
        with self.open(path, body, **options) as response:
            data = response.read()
        is_json = "json" in response.headers["Content-Type"]
        return response.status, json.loads(data) if is_json else data

    def get(self, path):
        return self._succeeding(path, None)

    def post(self, change, **values):
        return self._succeeding(f"/api/{change}", values)

    def connect(self, request=b""):
        link = socket.create_connection(("127.0.0.1", self.server.port), PATIENCE)
        link.sendall(request)
        return link

    def _succeeding(self, path, body):
        status, answer = self.ask(path, body)
        assert status == 200, answer
        return answer


@contextmanager
def serving(folder, **options):
    box = Served(folder, **options)
    thread = threading.Thread(target=box.loop.run)
    thread.start()
    try:
        box.on_table(lambda: None)
        yield box
    finally:
        box.loop.stop()
        thread.join()


def server_sent(response):
    for line in response:
        if line.startswith(b"data: "):
            yield json.loads(line[6:])
