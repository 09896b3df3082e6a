"""Tables that count the presses of someone who knows the menu."""

from hardware.standins import MemoryDisplay
from scorer.box.loop import Devices, MainLoop
from scorer.box.settings.settings import Settings
from scorer.store.state_dir import StateDir
from tests.support.table import Table

NEW_YEAR = 1_800_000_000.0


class Counting(Table):
    """Taps Roll to reach the next row. For any other, it holds Roll until the row comes round."""

    presses = 0
    names = property(lambda self: [player.name for player in self.state.players])

    def press(self, *how, **more):
        self.presses += 1
        return super().press(*how, **more)

    def choose(self, *labels):
        for label in labels:
            view = self.view
            above = (view.cursor - view.items.index(label)) % len(view.items)
            if above == len(view.items) - 1:
                self.roll()
            elif above:
                self.press("roll", held=0.95 + 0.35 * above)
            assert self.view.items[self.view.cursor] == label
            self.bank()
        return self

    def counted(self):
        self.presses = 0
        return self


class Kiosk(Counting):
    """The whole box on the test's own thread, with a panel and no camera of its own.

    `date` is what its calendar said at the start, or None if that is in doubt.
    """

    def __init__(self, folder, date=NEW_YEAR, **settings):
        self.now, self.date, self.powered_off = 100.0, date, []
        devices = Devices(
            MemoryDisplay((128, 64)),
            power_off=lambda: self.powered_off.append(True),
            clock=lambda: self.now,
            calendar=lambda: self.date and self.date + self.now,
        )
        settings = Settings(**{"players": ("Ann", "Ben")} | settings)
        self.box = MainLoop(settings, StateDir(folder), devices, serves_pages=False)
        self.box.keeper.has_camera = True
        super().__init__(keeper=self.box.keeper)

    view = property(lambda self: self.box.panel.view)

    def wait(self, seconds):
        self.now += seconds
        self.box.step(0)
        return self
