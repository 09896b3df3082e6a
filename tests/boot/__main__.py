import fcntl
import os
import signal
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

from tests.boot.machine import Machine, build_base, output_of
from tests.boot.rig import Rig
from tests.boot.story import STORIES


def tell_the_story(steps, machine, rig):
    for step in steps:
        print(f"{step.__name__.replace('_', ' '):<50}", end="", flush=True)
        began = time.monotonic()
        try:
            step(machine, rig)
        except AssertionError:
            print("FAILED", "The display's last views:", *rig.views[-5:], sep="\n")
            if machine.is_on:
                print(machine.journal("--lines=40"))
            raise
        print(f"ok {time.monotonic() - began:4.0f} s", flush=True)


def main():
    parser = ArgumentParser(prog="python -m tests.boot")
    parser.add_argument("suite", choices=STORIES)
    parser.add_argument("--bases", type=Path, help="a folder to keep base roots in, for next time")
    arguments = parser.parse_args()
    if os.geteuid():
        parser.error("this needs root, to build and boot a container")
    lock = os.open("/run/lock/farkle-boot-test", os.O_CREAT)
    fcntl.flock(lock, fcntl.LOCK_EX)  # two containers at once would share one cgroup
    os.umask(0o022)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that it cleans up
    work = Path(tempfile.mkdtemp(prefix="farkle-boot-", dir="/var/tmp"))  # /tmp may be nodev
    try:
        base = (arguments.bases or work).resolve() / arguments.suite
        if not base.exists():
            print(f"Building Debian {arguments.suite} in {base}", flush=True)
            build_base(arguments.suite, base)
        machine = Machine(base, work / "root")
        try:
            tell_the_story(STORIES[arguments.suite], machine, Rig(machine))
        finally:
            machine.switch_off()
    finally:
        output_of("rm", "--recursive", "--force", "--one-file-system", work)
    print(f"The boot test passed on {arguments.suite}.")


if __name__ == "__main__":
    main()
