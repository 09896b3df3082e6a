"""`uv run start.py` opens the welcome. With arguments it is the `farkle` command."""

# uv reads this, fetches a Python if it must, and keeps the libraries apart from this folder.
# Some systems, such as an older Mac, have ready-built libraries only in earlier versions, and
# an Intel Mac with macOS 11 has them for no Python after 3.12.
#
# /// script
# requires-python = ">=3.11,<3.13"
# dependencies = ["farkle-scorer"]
#
# [tool.uv]
# no-build-package = ["av", "cryptography", "numpy", "opencv-python-headless", "pi-heif", "pillow"]
# sources.farkle-scorer = { path = ".", editable = true }
# ///

import sys

from scorer.cli.main import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["start"]))
