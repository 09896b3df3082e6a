import numpy as np
from PIL import Image

from tests.support.paths import GOLDEN


def assert_golden(image, name):
    """FreeType versions shade edges differently, so only pixels that differ outright count."""
    want = np.asarray(Image.open(GOLDEN / f"{name}.png").convert("RGB"), int)
    got = np.asarray(image.convert("RGB"), int)
    assert got.shape == want.shape
    assert (np.abs(got - want).max(axis=2) > 110).sum() <= 12, f"{name}: `make fixtures` redraws it"
