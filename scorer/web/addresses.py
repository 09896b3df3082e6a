"""This computer's addresses on the home network."""

import re
from ipaddress import IPv4Address, IPv4Network

import ifaddr

_VIRTUAL = re.compile(
    r"virtual|vethernet|hyper-v|vmware|vmnet|vbox|wsl|docker|tailscale|zerotier|vpn|wireguard"
    r"|bluetooth|^(br-|bridge|virbr|veth|u?tun|tap|wg|zt)",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"wi-?fi|wireless|802\.11|^wl", re.IGNORECASE)
_USUAL_AT_HOME = IPv4Network("192.168.0.0/16")
_HOTSPOT = IPv4Address("10.41.0.1")  # a box on a cable raises its own network too


def own_addresses() -> list[IPv4Address]:
    """Those that a phone is likeliest to reach come first.

    A laptop also has adapters for virtual machines and tunnels, and Windows lists unplugged ones,
    mostly with an address that they gave themselves.
    """
    names = {
        IPv4Address(ip.ip): f"{adapter.nice_name} {ip.nice_name}"
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    }

    def doubts(address: IPv4Address) -> tuple[bool, ...]:
        virtual, wired = bool(_VIRTUAL.search(names[address])), not _WIRELESS.search(names[address])
        return (
            address.is_link_local,
            address == _HOTSPOT,
            virtual,
            wired,
            address not in _USUAL_AT_HOME,
        )

    return sorted((address for address in names if not address.is_loopback), key=doubts)
