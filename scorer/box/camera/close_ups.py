"""The camera's own picture of a die in doubt, to show beside the question."""

import cv2
import numpy as np

from scorer.core.parsing import Faces
from scorer.view.view import Thumbnail
from vision.arrays import Frame
from vision.infer.reports import Dice

_SIDE = 96  # pixels
_AROUND = 2.2  # die edges across: enough to see what it leans on
_MOST = 2


class CloseUps:
    """Of the doubted dice as the tray last came to rest."""

    def __init__(self) -> None:
        self._by_face: dict[int, list[Frame]] = {}

    def take(self, jpeg: bytes, dice: Dice) -> None:
        self._by_face = {}
        doubted = sorted((each for each in dice if each.die.doubt), key=lambda each: -each.id)
        frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if doubted else None
        if frame is None:
            return
        for die in (each.die for each in doubted):
            side = max(round(die.size * _AROUND), 1)
            cut = cv2.resize(cv2.getRectSubPix(frame, (side, side), (die.x, die.y)), (_SIDE, _SIDE))
            self._by_face.setdefault(die.face, []).append(cut)

    def of(self, faces: Faces) -> Thumbnail | None:
        """Side by side. Of dice that show the same face, the newest."""
        cuts = [c for f in sorted(set(faces)) for c in self._by_face.get(f, [])[: faces.count(f)]]
        if not cuts:
            return None
        rgb = np.hstack(cuts[:_MOST])[..., ::-1]
        return Thumbnail(rgb.shape[1], rgb.shape[0], rgb.tobytes())
