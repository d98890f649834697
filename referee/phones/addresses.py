"""The laptop's addresses on the local network, the likeliest for a phone first."""

import ipaddress
import re

import ifaddr

_VIRTUAL = re.compile(
    r"vpn|tun|tap|^wg|wireguard|tailscale|zerotier|docker|^br-|veth|virbr|virtual|vmware|wsl", re.I
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|^en0$", re.IGNORECASE)


def local_addresses() -> list[str]:
    adapters = ifaddr.get_adapters()
    return ranked([(ip.ip, one.nice_name) for one in adapters for ip in one.ips if isinstance(ip.ip, str)])


def ranked(found: list[tuple[str, str]]) -> list[str]:
    """Given each with its adapter's name. A VPN or a virtual machine has one that no phone can reach."""

    def unlikeliness(pair: tuple[str, str]) -> tuple[bool, ...]:
        address, adapter = ipaddress.IPv4Address(pair[0]), pair[1]
        unreachable = address.is_link_local or bool(_VIRTUAL.search(adapter))
        return unreachable, not address.is_private, not _WIRELESS.search(adapter), address.packed[0] != 192

    outward = (pair for pair in found if not ipaddress.IPv4Address(pair[0]).is_loopback)
    return list(dict.fromkeys(address for address, _ in sorted(outward, key=unlikeliness)))
