"""Speech: espeak-ng makes the sound, and aplay hands it to ALSA."""

import os
import re
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen

SOUND_CARDS = Path("/proc/asound")
_LOUD = ("-a", "200")  # twice the usual amplitude
_ESPEAK = ("espeak-ng", "-b", "1", "--stdin", "--stdout")  # UTF-8 in, WAV out
# espeak-ng takes [[...]] for phonemes and some control characters for commands.
_NOT_TEXT = re.compile(r"[\[\]\x00-\x1f]")


class Espeak:
    """Says one thing at a time, on a thread of its own. `device` is a name from `aplay -L`."""

    def __init__(self, device: str = "default") -> None:
        self.fault = ""
        self._aplay = ("aplay", "--quiet", f"--device={device}")
        self._worker = ThreadPoolExecutor(1, "speech")
        self._newest = 0
        self._player: Popen[bytes] | None = None

    def say(self, text: str, language: str = "en", loud: bool = False) -> None:
        self._hush()
        voice = ("-v", language.lower().replace("_", "-"), *(_LOUD if loud else ()))
        self._worker.submit(self._speak, text, voice, self._newest)

    def finish(self, seconds: float) -> None:
        """Waits until all has been said."""
        if wait([self._worker.submit(lambda: None)], seconds).not_done:
            self.fault = "cannot speak (no answer); check the speaker and voice.device"

    def close(self) -> None:
        self._hush()
        self._worker.shutdown()

    def _hush(self) -> None:
        self._newest += 1
        if self._player:
            self._player.kill()

    def _speak(self, text: str, voice: tuple[str, ...], number: int) -> None:
        if number != self._newest:
            return
        speak = (*_ESPEAK, *voice)
        try:
            with (
                Popen(speak, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, bufsize=0) as espeak,
                Popen(self._aplay, stdin=espeak.stdout, stderr=PIPE, env=_for_alsa()) as player,
            ):
                assert espeak.stdin and espeak.stdout
                self._player = player
                if number != self._newest:  # overtaken while the programs were starting
                    player.kill()
                espeak.stdout.close()  # so that espeak-ng ends when aplay does
                espeak.stdin.write(_NOT_TEXT.sub(" ", text).encode(errors="replace"))
                espeak.stdin.close()
                complaint = player.communicate()[1].decode(errors="replace")
        except OSError as error:
            self.fault = f"cannot speak ({error}); install espeak-ng and alsa-utils"
            return
        if number == self._newest and player.returncode:
            cause = complaint.strip().rpartition("\n")[2]
            self.fault = f"cannot speak ({cause}); check the speaker and voice.device"


def _for_alsa() -> dict[str, str]:
    """ALSA's default is the first card, which on a Pi 5 is HDMI. A USB speaker should come first.

    This does not overrule a named device, a sound server or an asound.conf.
    """
    on_usb = (path.parent for path in sorted(SOUND_CARDS.glob("card*/usbid")))
    speaker = next((card for card in on_usb if any(card.glob("pcm*p"))), None)
    preferred = {"ALSA_CARD": speaker.name.removeprefix("card")} if speaker else {}
    return preferred | dict(os.environ)
