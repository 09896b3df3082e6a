import struct
import sys
import zlib

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support.paths import FIXTURES

PHOTO, FACES = FIXTURES / "turns" / "123456.jpg", [1, 2, 3, 4, 5, 6]
HEIC = (FIXTURES / "photos" / "123456.heic").read_bytes()


def sideways(image, path):
    exif = Image.Exif()
    exif[0x0112] = 6
    image.rotate(90, expand=True).save(path, exif=exif, quality=95)


SAVERS = {
    "grey.png": lambda image, path: image.convert("L").save(path),
    "alpha.png": lambda image, path: image.convert("RGBA").save(path),
    "palette.png": lambda image, path: image.quantize(255).save(path),
    "deep-grey.png": lambda image, path: cv2.imwrite(
        str(path), np.asarray(image.convert("L"), np.uint16) * 257
    ),
    "deep.png": lambda image, path: cv2.imwrite(str(path), np.asarray(image, np.uint16) * 257),
    "deep.tiff": lambda image, path: cv2.imwrite(str(path), np.asarray(image, np.uint16) * 257),
    "IMG_0001.HEIC": lambda _, path: path.write_bytes(HEIC),
    "heic.jpg": lambda _, path: path.write_bytes(HEIC),
    "a.webp": Image.Image.save,
    "cmyk.jpg": lambda image, path: image.convert("CMYK").save(path),
    "würfel 🎲.JPG": sideways,
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_format_reads_alike(farkle, tmp_path, name):
    SAVERS[name](Image.open(PHOTO), tmp_path / name)
    original, line = farkle("read", PHOTO, tmp_path / name, "--json", "--die-px", 48).json
    assert (line["file"], line["sure"]) == (str(tmp_path / name), True)
    places = [
        {die["face"]: (die["x"], die["y"]) for die in each["dice"]} for each in (original, line)
    ]
    assert np.allclose(*([place[face] for face in FACES] for place in places), atol=3)


def test_48_megapixels_are_reported_in_the_photos_own_pixels(farkle, tmp_path):
    Image.open(PHOTO).resize((8064, 5760), Image.Resampling.BILINEAR).save(tmp_path / "big.jpg")
    (line,) = farkle("read", tmp_path / "big.jpg", "--json").json
    assert sorted(die["face"] for die in line["dice"]) == FACES
    assert line["dice"][0]["size"] == pytest.approx(48 * 12, rel=0.1)


def claiming(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    return (
        b"\x89PNG\r\n\x1a\n"
        + chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
        + chunk(b"IDAT")
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"hello", "not a JPEG"),
        (PHOTO.read_bytes()[:9000], "truncated"),
        pytest.param(HEIC[:9000], "truncated", id="heic-truncated"),
        (claiming(9000), "limit of 64,000,000"),
        (claiming(90_000), "limit of 64,000,000"),
        (None, "No such file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_by_name_and_the_rest_are_read(farkle, tmp_path, data, cause):
    if data is not None:
        (tmp_path / "bad.png").write_bytes(data)
    run = farkle("read", tmp_path / "bad.png", PHOTO)
    (complaint,) = run.err.splitlines()
    assert "bad.png" in complaint
    assert cause in complaint.partition("bad.png")[2]
    assert (run.status, "1,500  hot dice" in run.out) == (1, True)


def test_without_its_library_a_heic_photo_is_named_with_what_to_do(farkle, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    (tmp_path / "a.jpg").write_bytes(HEIC)
    assert "a HEIC photo: save it as a JPEG" in farkle("read", tmp_path / "a.jpg").err


def test_annotate_never_overwrites_a_photo(farkle, tmp_path):
    Image.open(PHOTO).save(tmp_path / "a.png")
    before = (tmp_path / "a.png").read_bytes()
    farkle("read", tmp_path / "a.png", "--annotate", tmp_path)
    assert before == (tmp_path / "a.png").read_bytes()
    assert (cv2.imread(str(tmp_path / "a-2.png")) != cv2.imread(str(tmp_path / "a.png"))).any()
