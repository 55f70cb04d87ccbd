"""The addresses at which this machine can be reached."""

import socket
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "tap", "wg", "tailscale")


def home_addresses(adapters: Iterable[ifaddr.Adapter] | None = None) -> list[str]:
    """The private IPv4 addresses of the network interfaces, the likeliest for a home network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in (ifaddr.get_adapters() if adapters is None else adapters)
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_home_address(IPv4Address(ip.ip))
    ]
    return [address for *_, address in sorted(found)]


def _is_home_address(address: IPv4Address) -> bool:
    return address.is_private and not address.is_loopback and not address.is_link_local


def check_can_listen(host: str, port: int) -> None:
    """Raises OSError when the port is taken, or the address is not this machine's."""
    socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
