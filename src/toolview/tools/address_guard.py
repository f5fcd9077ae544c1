"""Which addresses web_fetch may connect to."""

import socket
from collections.abc import Callable, Iterable, Sequence
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from toolview.tools.result import ToolError

Resolver = Callable[[str], Sequence[str]]
Allowance = bool | Iterable[str]
"""True for every address, or networks such as `10.1.0.0/16`."""

_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")
# Older Pythons call most of this block global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")


def system_resolver(host: str) -> list[str]:
    return list(
        dict.fromkeys(str(entry[4][0]) for entry in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM))
    )


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS
    translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
    if carried := address.ipv4_mapped or address.sixtofour or translated:
        return is_public(carried)
    return address.is_global and address in _GLOBAL_UNICAST


class Guard:
    def __init__(self, allow_private: Allowance, resolver: Resolver) -> None:
        self._allows_all = allow_private is True
        self._networks = [] if isinstance(allow_private, bool) else [*map(ip_network, allow_private)]
        self._resolver = resolver

    def addresses(self, host: str) -> list[str]:
        """Resolve a host to the addresses that may be reached.

        Connect to these, and never resolve the name again: a second answer could differ.
        """
        try:
            found = [ip_address(text) for text in ([host] if _is_literal(host) else self._resolver(host))]
        except (OSError, ValueError) as error:
            raise ToolError(f'cannot resolve "{host}": {error}') from None
        if not found:
            raise ToolError(f'cannot resolve "{host}": it has no address')
        if not all(map(self._allows, found)):
            raise ToolError(f'URL hostname "{host}" resolves to a non-public IP address')
        return [str(address) for address in found]

    def _allows(self, address: IPv4Address | IPv6Address) -> bool:
        return self._allows_all or is_public(address) or any(address in network for network in self._networks)


def _is_literal(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
