"""Starting and stopping the scorer on a laptop, with no terminal."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image, ImageDraw

from hardware.launcher import entry
from scorer.core.errors import FarkleError
from scorer.core.words import tr
from scorer.store.state_dir import StateDir


class Launcher:
    """What it adds starts the scorer again with this state, these settings and this port."""

    def __init__(
        self, state: StateDir, settings: Path | None, port: object, stop: Callable[[], None]
    ) -> None:
        self.stop = stop
        self._state, self._entry = state, entry("Farkle", state.folder)
        flags = {
            "--state-dir": state.folder,
            "--settings": settings and settings.absolute(),
            "--port": port,
        }
        self._flags = [f"{flag}={value}" for flag, value in flags.items() if value is not None]

    @property
    def added(self) -> bool:
        return self._entry.path.exists()

    def set_added(self, added: bool) -> None:
        try:
            if added:
                self._state.folder.mkdir(parents=True, exist_ok=True)
                self._entry.add(["-m", "scorer.cli.launcher", *self._flags], _icon())
            elif self.added:
                self._entry.remove()
        except OSError as error:
            cause = error.strerror or str(error)
            raise FarkleError(tr("cannot change the launcher: {cause}", cause=cause)) from None


def _icon() -> Image.Image:
    """The pages' icon: a die that shows five."""
    image = Image.new("RGBA", (256, 256))
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((16, 16, 240, 240), 48, "#ffd23f")
    for x, y in ((76, 76), (180, 76), (128, 128), (76, 180), (180, 180)):
        draw.ellipse((x - 22, y - 22, x + 22, y + 22), "#10231a")
    return image
