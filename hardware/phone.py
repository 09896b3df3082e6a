"""A camera whose frames are handed in: a phone's browser posts them."""

import math
from functools import partial

from hardware import jpeg
from hardware.arrivals import Arrivals

_KEEPS_ITS_TURN = 2.0  # seconds after a sender's last frame


class BadPicture(Exception):
    """What was sent is not a whole JPEG."""


class TooLarge(Exception):
    """It has more than `jpeg.MAX_PIXELS`."""


class Taken(Exception):
    """Another sender is the camera."""


class PhoneCamera(Arrivals):
    """It outlives its senders, of which it hears one at a time. Closing it changes nothing."""

    _sender = ""
    _sent_at = -math.inf

    def receive(self, picture: bytes, stamp: float, sender: str) -> None:
        """`stamp` is the time of capture, in seconds on the sender's clock."""
        if not (size := jpeg.size_of(picture)):
            raise BadPicture
        if math.prod(size) > jpeg.MAX_PIXELS:
            raise TooLarge
        now = self._clock()
        if sender != self._sender:
            if now < self._sent_at + _KEEPS_ITS_TURN:
                raise Taken
            self.forget_clock()
        self._sender, self._sent_at = sender, now
        self.add(partial(jpeg.decoded, picture), stamp)

    def close(self) -> None:
        pass
