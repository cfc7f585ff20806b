"""Which addresses a role may fetch from. Nothing here touches the network."""

import re
from collections.abc import Collection, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

URL = re.compile(
    r"https?://[^\s<>\"'`\])）」”»，。；]*[^\s<>\"'`\])）」”»，。；.,;:!?]", re.IGNORECASE
)
# A gateway forwards these IPv6 addresses to the IPv4 address in their last 32 bits.
NAT64 = "64:ff9b::/96"
GLOBAL_UNICAST = "2000::/3"
# Older Pythons call parts of these public: protocol assignments, and tunnels to any IPv4 address.
SPECIAL = ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")


def is_public(address: str) -> bool:
    """Whether an IP address belongs to one host on the open internet."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address):
        if ip.ipv4_mapped or ip in ip_network(NAT64):
            ip = IPv4Address(int(ip) & 0xFFFFFFFF)
        elif ip not in ip_network(GLOBAL_UNICAST):
            return False
    special = any(ip in ip_network(network) for network in SPECIAL)
    return ip.is_global and not ip.is_multicast and not special


def host_and_port(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


def is_allowed(host: str, port: int, allowed: Collection[str]) -> bool:
    """Whether the user named this host: alone, for all its ports, or as `host:port`."""
    host = host.lower().rstrip(".")
    spellings = {host, f"[{host}]", host_and_port(host, port)}
    return any(name.lower().rstrip(".") in spellings for name in allowed)


def refusal(host: str, port: int, addresses: Sequence[str], allowed: Collection[str]) -> str | None:
    """Why a host whose name resolved to `addresses` is not fetched from, or None if it is."""
    if is_allowed(host, port, allowed) or all(map(is_public, addresses)):
        return None
    name = host_and_port(host, port)
    return f"{host} is not a public address. To read from it, pass --allow-host {name}."
