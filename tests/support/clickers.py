"""Input devices for the real python-evdev, where there is no /dev/uinput.

A node is a named pipe that carries the kernel's own records. Only the ioctls are stood in, and
ENODEV. A grab is a lock on the pipe: it too is exclusive, and ends when the file is closed.
The boot test copies this file into its container, so it imports nothing of the project's.
"""

import errno
import fcntl
import json
import os
import struct
from functools import partial
from pathlib import Path

import evdev
from evdev import _input, ecodes

_KEYBOARD = ["ENTER", "SPACE", "B", "F2", "PAGEUP", "PAGEDOWN", "DOWN", "VOLUMEUP"]
KINDS = {
    "presenter": ("Logitech USB Receiver", "USB", ["PAGEUP", "PAGEDOWN", "F5", "ESC", "B"]),
    "keyboard": ("USB Keyboard", "USB", _KEYBOARD),
    "shutter's keyboard": ("AB Shutter3 Keyboard", "BLUETOOTH", ["ENTER"]),
    "shutter's volume": ("AB Shutter3 Consumer Control", "BLUETOOTH", ["VOLUMEUP", "VOLUMEDOWN"]),
    "USB speaker": ("USB Audio Device", "USB", ["VOLUMEUP", "VOLUMEDOWN"]),
    "Bluetooth speaker": ("Boombox (AVRCP)", "BLUETOOTH", ["VOLUMEUP", "ENTER"]),
    "television": ("vc4-hdmi-0", "CEC", ["ENTER", "LEFT", "RIGHT"]),
    "power button": ("pwr_button", "HOST", ["POWER"]),
}


class Node:
    def __init__(self, path, kind):
        self.path = Path(path)
        name, bus, keys = KINDS[kind]
        about = {"name": name, "bus": ecodes.ecodes[f"BUS_{bus}"], "keys": list(map(_code, keys))}
        _about(self.path).write_text(json.dumps(about))
        os.mkfifo(path, 0o660)
        self._fd = os.open(path, os.O_RDWR)

    @property
    def grabbed(self):
        try:
            self.grab()
        except BlockingIOError:
            return True
        fcntl.flock(self._fd, fcntl.LOCK_UN)
        return False

    def grab(self):
        fcntl.flock(self._fd, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def send(self, key, *values):
        """1 is down, 2 a repeat and 0 up."""
        for value in values:
            scan, change = (ecodes.EV_MSC, ecodes.MSC_SCAN, 1), (ecodes.EV_KEY, _code(key), value)
            self._write(scan, change, (ecodes.EV_SYN, ecodes.SYN_REPORT, 0))

    def unplug(self):
        """The pipe stays open, so that a new one gets a new inode, as it would under /dev."""
        self.path.unlink()
        self._write((ecodes.EV_SYN, ecodes.SYN_REPORT, 0))  # only to wake the reader

    def _write(self, *events):
        os.write(self._fd, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))


def stand_in(folder, replace=setattr):
    """Has evdev find its devices in `folder`, and no others."""
    read_many = _input.device_read_many

    def about(fd):
        return json.loads(_about(Path(f"/proc/self/fd/{fd}").readlink()).read_text())

    def read_unless_gone(fd):
        if not os.fstat(fd).st_nlink:
            raise OSError(errno.ENODEV, os.strerror(errno.ENODEV))
        return read_many(fd)

    def grab(fd, _on):
        fcntl.flock(fd, fcntl.LOCK_EX | fcntl.LOCK_NB)

    replace(evdev, "list_devices", partial(evdev.list_devices, folder))
    replace(evdev.util, "is_device", lambda path, **_: os.access(path, os.R_OK | os.W_OK))
    for name, function in {
        "ioctl_devinfo": lambda fd: (about(fd)["bus"], 0, 0, 0, about(fd)["name"], "", ""),
        "ioctl_capabilities": lambda fd: {ecodes.EV_KEY: about(fd)["keys"]},
        "ioctl_EVIOCGVERSION": lambda _: 0x010001,
        "ioctl_EVIOCGEFFECTS": lambda _: 0,
        "ioctl_EVIOCGRAB": grab,
        "device_read_many": read_unless_gone,
    }.items():
        replace(_input, name, function)


def _about(node):
    return node.with_name(f"about-{node.name}")


def _code(key):
    return ecodes.ecodes[f"KEY_{key}"]
