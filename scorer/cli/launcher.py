"""What the launcher runs: `farkle start`, with no terminal to complain in."""

import os
import sys
import traceback
import webbrowser
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout

from scorer.cli.main import main
from scorer.store.state_dir import user_cache


def launch(flags: Sequence[str]) -> int:
    """If it fails, what it said opens as a file. The address, which holds the secret, does not."""
    said = user_cache() / "launcher.txt"
    said.parent.mkdir(parents=True, exist_ok=True)
    with (
        said.open("w", encoding="utf-8-sig") as errors,
        open(os.devnull, "w") as nowhere,
        redirect_stderr(errors),
        redirect_stdout(nowhere),
    ):
        try:
            status = main(["start", *flags])
        except Exception:
            traceback.print_exc()
            status = 1
    if status:
        webbrowser.open(said.as_uri())
    return status


if __name__ == "__main__":
    sys.exit(launch(sys.argv[1:]))
