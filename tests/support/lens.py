"""A camera for Chromium that shows whatever it is given."""

import cv2


class Lens:
    """Chromium loops a file as its camera, reading it afresh each time. This has one frame."""

    def __init__(self, path, frame):
        height, width, _ = frame.shape
        self._path, self._head = path, f"YUV4MPEG2 W{width} H{height} F30:1 Ip C420jpeg\nFRAME\n"
        path.touch()
        self.show(frame)
        self.flags = [
            "--use-fake-device-for-media-stream",
            "--use-fake-ui-for-media-stream",
            f"--use-file-for-fake-video-capture={path}",
        ]

    def show(self, frame):
        with self._path.open("r+b") as file:
            file.write(self._head.encode() + cv2.cvtColor(frame, cv2.COLOR_BGR2YUV_I420).tobytes())
