"""A camera whose frames are handed in: a phone's browser posts them."""

import math
from enum import StrEnum
from functools import partial

from hardware import jpeg
from hardware.arrivals import Arrivals
from hardware.protocols import MAX_PIXELS, has_a_cameras_shape

_KEEPS_ITS_TURN = 2.0  # seconds after a sender's last frame


class BadPicture(Exception):
    """What was sent is not a whole JPEG."""


class BadSize(Exception):
    """It is too large, or of a shape that no camera gives."""


class Taken(Exception):
    """Another sender is the camera."""


class Claim(StrEnum):
    """What a sender asks for, if another has been the camera."""

    IF_FREE = "if-free"  # to follow one that has fallen silent
    KEEP = "keep"  # nothing: the other may only have dropped out for a moment
    TAKE = "take"  # to replace it at once, as a player has asked


class PhoneCamera(Arrivals):
    """It outlives its senders, of which it hears one at a time. Closing it changes nothing."""

    _sender = ""
    _sent_at = -math.inf

    def receive(self, picture: bytes, stamp: float, sender: str, claim: Claim) -> None:
        """`stamp` is the time of capture, in seconds on the sender's clock."""
        size = jpeg.size_of(picture)
        if not size or not jpeg.has_its_end(picture):
            raise BadPicture
        if math.prod(size) > MAX_PIXELS or not has_a_cameras_shape(*size):
            raise BadSize
        now = self._clock()
        if sender != self._sender:
            free = claim is Claim.IF_FREE and now >= self._sent_at + _KEEPS_ITS_TURN
            if self._sender and not free and claim is not Claim.TAKE:
                raise Taken
            self.forget_clock()
        self._sender, self._sent_at = sender, now
        self.add(partial(jpeg.decoded, picture), stamp, len(picture))

    def close(self) -> None:
        pass
