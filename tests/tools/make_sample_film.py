"""Renders the film that `farkle doctor` plays: python -m tests.tools.make_sample_film"""

import av
import cv2

from hardware.protocols import FPS
from scorer.box.camera import sample
from scorer.lab.camera import FilmCamera
from scorer.lab.play import Play


def main():
    play = Play(0)
    play.wait(0.5)
    play.throw("".join(map(str, sample.FACES)))
    play.wait(1)
    camera = FilmCamera(die_px=sample.DIE_PX, noise=0, table=1.89)
    with av.open(str(sample.PATH), "w") as film:
        stream = film.add_stream("libx264", FPS, {"crf": "24", "preset": "slow"})
        stream.width, stream.height = size = 1280, 720
        for _, frame in camera.frames(play.take()):
            film.mux(stream.encode(av.VideoFrame.from_ndarray(cv2.resize(frame, size), "bgr24")))
        film.mux(stream.encode())


if __name__ == "__main__":
    main()
