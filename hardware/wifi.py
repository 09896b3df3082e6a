"""The Wi-Fi, through comitup, which raises a hotspot when no known network is in reach."""

from configparser import ConfigParser
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from hardware.protocols import HardwareError

OWN_ADDRESS = "10.41.0.1"  # comitup's choice, for the hotspot
CONFIG = Path("/etc/comitup.conf")
_SERVICE, _OBJECT = "com.github.davesteele.comitup", "/com/github/davesteele/comitup"
_PATIENCE = 10.0  # seconds; a scan takes up to five


@dataclass(frozen=True)
class Comitup:
    """The hotspot's name and password. Each method waits for comitup, or raises HardwareError."""

    name: str
    password: str

    @staticmethod
    def installed(config: Path = CONFIG) -> "Comitup | None":
        """None unless the hotspot has a password, and this user may read it."""
        parser = ConfigParser()
        try:
            parser.read_string(f"[DEFAULT]\n{config.read_text()}")
        except OSError:
            return None
        name, password = (parser.defaults().get(key) for key in ("ap_name", "ap_password"))
        if not (name and password) or "<" in name:  # comitup would fill in a <placeholder>
            return None
        return Comitup(name, password)

    def network(self) -> str:
        """The one that is joined, or nothing."""
        state, name = _call("state")
        return name if state == "CONNECTED" else ""

    def nearby(self) -> list[str]:
        """The strongest first."""
        (points,) = _call("access_points")
        return [point["ssid"] for point in points if point["ssid"]]

    def join(self, name: str, password: str) -> None:
        """Returns before the attempt. A network that is already joined is not left for this one."""
        _call("connect", name, password)


def _call(method: str, *texts: str) -> Any:
    from jeepney import DBusAddress, DBusErrorResponse, new_method_call
    from jeepney.io.blocking import open_dbus_connection
    from jeepney.wrappers import unwrap_msg

    message = new_method_call(
        DBusAddress(_OBJECT, _SERVICE, _SERVICE), method, "s" * len(texts), texts
    )
    try:
        with open_dbus_connection("SYSTEM") as bus:
            return unwrap_msg(bus.send_and_get_reply(message, timeout=_PATIENCE))
    except (OSError, DBusErrorResponse) as error:
        raise HardwareError(f"comitup does not answer: {error!r}") from None
