"""Runs inside the container: python-dbusmock's NetworkManager, with a scripted radio.

One router is in reach. The joined network's address goes on a real interface, and its settings into
/run/radio.json. Called as `iw`, this prints what that would.
"""

import json
import subprocess
import sys
from pathlib import Path

ROUTER, PASSWORD, ADDRESS = "Hütte", "a long password", "192.168.7.20"
JOINED = "/run/radio.json"
_NEIGHBOURS = {r"H\xc3\xbctte": -60, r"Caf\xe9": -50, "Shed": -80}  # one name is not UTF-8
_LOOPBACK, _FAILED, _NO_SECRETS = 32, 120, 7  # in NetworkManager's numbers


def iw(*arguments):
    if arguments == ("dev",):
        print("phy#0\n\tInterface wlan0")
    elif arguments[-1] == "scan":
        for name, signal in _NEIGHBOURS.items():
            print(f"BSS 02:00:00:00:00:01(on wlan0)\n\tsignal: {signal}.00 dBm\n\tSSID: {name}")


def ip(command):
    subprocess.run(["ip", *command.split()], check=True)


def serve():
    import dbus
    import dbusmock
    from dbus.mainloop.glib import DBusGMainLoop
    from dbusmock.templates import networkmanager as nm
    from gi.repository import GLib

    def leave():
        ip("address flush dev wlan0")
        Path(JOINED).unlink(missing_ok=True)
        for active in list(manager.Get(nm.MANAGER_IFACE, "ActiveConnections")):
            mock.RemoveActiveConnection(wlan, active)

    def activate(_manager, connection, device, point):
        settings = dbusmock.get_object(connection).settings
        wireless, security = (settings.get(f"802-11-wireless{end}") for end in ("", "-security"))
        name, address = bytes(wireless["ssid"]).decode(), ADDRESS
        if wireless["mode"] == "ap":
            address = settings["ipv4"]["address-data"][0]["address"]
        elif (name, security and security["psk"]) != (ROUTER, PASSWORD):
            return refuse(connection, device)
        ip(f"address add {address}/24 dev wlan0")
        Path(JOINED).write_text(json.dumps({"name": name, **security}))
        return nm.activate_connection(manager, connection, device, point)

    def refuse(connection, device):
        """The template's own activation always succeeds."""
        active = mock.AddActiveConnection([], connection, "/", "refused", 1)
        change = dbusmock.get_object(device).EmitSignal
        GLib.timeout_add(
            500, change, nm.DEVICE_IFACE, "StateChanged", "uuu", [_FAILED, 60, _NO_SECRETS]
        )
        GLib.timeout_add(400, forget, active)
        return dbus.ObjectPath(active)

    def forget(active):
        manager.Get(nm.MANAGER_IFACE, "ActiveConnections").remove(active)
        mock.RemoveObject(active)

    def described(kind, method, describe=dbus.service.InterfaceType._reflect_on_method):
        """comitup's library goes by the names that the real one gives its arguments."""
        xml = describe(kind, method).replace(
            'a{sa{sv}}" name="arg1"', 'a{sa{sv}}" name="connection"'
        )
        return xml.replace('direction="out"', 'direction="out" name="result"')

    dbus.service.InterfaceType._reflect_on_method = described
    DBusGMainLoop(set_as_default=True)
    name = dbus.service.BusName(nm.BUS_NAME, dbus.SystemBus())
    mock = dbusmock.DBusMockObject(name, nm.MAIN_OBJ, nm.MANAGER_IFACE, {}, "/dev/null", True)
    dbusmock.mockobject.objects[nm.MAIN_OBJ] = mock
    mock.AddTemplate("networkmanager", {})
    manager = dbusmock.get_object(nm.MANAGER_OBJ)
    manager.activate_connection = activate

    ip("link add wlan0 type veth peer name air")
    ip("link set wlan0 up")
    ip("link set air up")
    loopback = dbusmock.get_object(mock.AddEthernetDevice("lo", "lo", nm.DeviceState.UNMANAGED))
    loopback.Set(nm.DEVICE_IFACE, "DeviceType", dbus.UInt32(_LOOPBACK))
    wlan = mock.AddWiFiDevice("wlan0", "wlan0", nm.DeviceState.DISCONNECTED)
    dbusmock.get_object(wlan).leave = leave
    dbusmock.get_object(wlan).AddMethod(nm.DEVICE_IFACE, "Disconnect", "", "", "self.leave()")
    GLib.MainLoop().run()


if __name__ == "__main__":
    iw(*sys.argv[1:]) if sys.argv[1:] else serve()
