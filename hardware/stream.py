"""The video at a URL as a camera: a phone's camera app, or a network camera."""

from hardware.arrivals import Receiver
from hardware.protocols import VideoFault
from hardware.video import Video, no_video


class Stream(Receiver):
    """Each frame has its own size."""

    def __init__(self, url: str) -> None:
        self._video = Video(url, lateness=self.lateness)
        super().__init__()

    def close(self) -> None:
        self._video.wanted = False
        super().close()

    def _receive(self) -> None:
        for picture in self._video:
            self.add(picture.decode, picture.stamp, picture.size)
        raise no_video(VideoFault.STOPPED)

    def _stay_late(self) -> None:
        """Only hanging up empties the sender's queue."""
        raise no_video(VideoFault.LATE)
