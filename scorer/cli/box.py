"""`farkle start`, `run`, `record`, `doctor` and `demo`."""

from argparse import Namespace
from dataclasses import asdict

from scorer.box.settings.settings import camera_keys
from scorer.cli.common import (
    report,
)
from scorer.core import parsing
from scorer.store.state_dir import StateDir


def _state(arguments: Namespace) -> StateDir:
    return StateDir(arguments.state_dir.absolute()) if arguments.state_dir else StateDir.usual()


def _overrides(arguments: Namespace) -> dict[str, str]:
    """The flags, as the settings that they stand for."""
    flags = {"display.model": arguments.display, "phone.port": arguments.port}
    if arguments.camera is not None:
        flags |= camera_keys(arguments.camera)
    return {key: value for key, value in flags.items() if value is not None}


def start(arguments: Namespace) -> int:
    from scorer.box import devices

    given = arguments.settings, _overrides(arguments), _state(arguments), arguments.language
    return devices.start(*given, open_browser=not arguments.no_browser)


def run(arguments: Namespace) -> int:
    from scorer.box import devices

    return devices.run(
        arguments.settings, _overrides(arguments), _state(arguments), arguments.language
    )


def record(arguments: Namespace) -> int:
    from scorer.box import devices

    folder = arguments.folder.absolute()
    return devices.run(
        arguments.settings, _overrides(arguments), _state(arguments), arguments.language, folder
    )


def doctor(arguments: Namespace) -> int:
    from scorer.box.doctor import examine

    failed = False
    for check in examine(arguments.settings, _state(arguments)):
        text = f"{'ok  ' if check.ok else 'FAIL'}  {check.name:<12} {check.detail}"
        report(arguments, asdict(check), text if check.ok else f"{text}\n{'':19}Fix: {check.fix}")
        failed |= not check.ok
    return failed


def demo(arguments: Namespace) -> int:
    from scorer.demo.serving import serve

    port = parsing.whole_number("--port", arguments.port, 0, 65_535)
    camera = (
        None
        if arguments.camera is None
        else parsing.whole_number("--camera", arguments.camera, 0, 99)
    )
    return serve(port, camera, not arguments.no_browser)
