"""Starts Debian's comitup, with the few changes that its settings cannot make.

comitup.service runs this as root, on the system's Python. It suits comitup 1.38 and 1.43.
"""

import sys
from typing import Any

import dbus.mainloop.glib

sys.path.insert(0, "/usr/share/comitup")
dbus.mainloop.glib.DBusGMainLoop(set_as_default=True)  # before anything opens the bus

import NetworkManager  # noqa: E402
from comitup import comitup, iwscan, webmgr, wpa  # noqa: E402

_device_class, _add_connection = NetworkManager.device_class, NetworkManager.Settings.AddConnection
_decode, _needs_kick = iwscan.decode_x, wpa.needs_kick
_PLAIN_WPA2 = {"pmf": dbus.Int32(1), "proto": ["rsn"], "pairwise": ["ccmp"], "group": ["ccmp"]}


def device_class(kind: int) -> Any:
    """Bookworm's library fails on the loopback device of Bookworm's NetworkManager."""
    try:
        return _device_class(kind)
    except KeyError:
        return NetworkManager.Generic


def add_connection(settings: dict[str, Any]) -> Any:
    """A Pi's radio cannot be a hotspot with protected management frames, so pmf is 1, for off."""
    if settings["802-11-wireless"]["mode"] == "ap":
        settings["802-11-wireless-security"].update(_PLAIN_WPA2)
    return _add_connection(settings)


def decode(name: str) -> Any:
    """A neighbour's network whose name is not UTF-8 would hang a scan for good."""
    try:
        return _decode(name)
    except UnicodeDecodeError:
        return ""


def needs_kick(device: str) -> bool:
    """comitup restarts the radio every few minutes, which would drop the phones in mid-game."""
    return bool(_needs_kick(device) and not iwscan.ap_conn_count())


NetworkManager.device_class, NetworkManager.Settings.AddConnection = device_class, add_connection
iwscan.decode_x, wpa.needs_kick = decode, needs_kick
# No captive portal: it would let any guest change the network, and hold phones back from the game.
webmgr.callmatrix.clear()
comitup.main()
