import io
import json
import os
from pathlib import Path
from types import SimpleNamespace

import cv2
import pytest

from scorer.cli.main import main
from vision.read.reader import Reader

cv2.setNumThreads(1)


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def real_dice():
    folder = os.environ.get("FARKLE_REAL_DICE")
    if not folder:
        pytest.skip("FARKLE_REAL_DICE does not name a folder of real photos")
    return Path(folder)


@pytest.fixture
def farkle(capsys, monkeypatch, tmp_path):
    """Runs the command in this process."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))

    def run(*arguments, stdin=b""):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        lines = [json.loads(line) for line in out.splitlines()] if "--json" in arguments else None
        return SimpleNamespace(status=status, out=out, err=err, json=lines)

    return run
