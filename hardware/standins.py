"""Devices that need no hardware. They are only ever chosen by name, never fallen back on."""

from dataclasses import dataclass, field

from PIL import Image

from hardware.protocols import Beeps


@dataclass
class MemoryDisplay:
    size: tuple[int, int] = (320, 240)
    image: Image.Image | None = None
    writes: int = 0
    dimmed: bool = False

    def show(self, image: Image.Image) -> None:
        self.image, self.writes = image, self.writes + 1

    def dim(self, dimmed: bool) -> None:
        self.dimmed = dimmed

    def close(self) -> None:
        pass


@dataclass
class MemoryBuzzer:
    heard: list[Beeps] = field(default_factory=list)

    def beep(self, beeps: Beeps) -> None:
        self.heard.append(beeps)


@dataclass
class MemorySpeaker:
    said: list[str] = field(default_factory=list)
    fault: str = ""
    language: str = ""  # of the last thing said
    loud: bool = False  # likewise

    def say(self, text: str, language: str = "en", loud: bool = False) -> None:
        self.language, self.loud = language, loud
        self.said.append(text)

    def close(self) -> None:
        pass
