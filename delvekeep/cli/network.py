"""This machine's address on its own network. It is read from the system, and nothing is sent."""

import socket
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from ipaddress import IPv4Address

if sys.platform != "win32":
    import fcntl

# Containers, virtual machines and VPNs, which no phone in the room is on.
_VIRTUAL = ("br-", "bridge", "docker", "lxc", "lxd", "podman", "tap", "tun", "utun", "v", "wg", "zt")
_SIOCGIFADDR = 0x8915 if sys.platform == "linux" else 0xC0206921


def own_address() -> str:
    return likeliest(_interfaces())


def likeliest(interfaces: Iterable[tuple[str, str]]) -> str:
    """Of names and addresses. A public one is never chosen, since the link would be plain HTTP."""
    found = [IPv4Address(address) for name, address in interfaces if not name.startswith(_VIRTUAL)]
    near = [each for each in found if each.is_private and not (each.is_loopback or each.is_link_local)]
    # Home routers hand out 192.168 most and 10 next. VirtualBox takes 192.168.56 for itself.
    ranked = sorted(map(str, near), key=lambda it: (it.startswith("192.168.56."), it[:3] != "192", it))
    return ranked[0] if ranked else ""


def _interfaces() -> Iterator[tuple[str, str]]:
    with suppress(OSError):
        if sys.platform == "win32":
            # Windows answers for its own name from its adapters.
            yield from (("", each) for each in socket.gethostbyname_ex(socket.gethostname())[2])
        else:
            with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as handle:
                for _, name in socket.if_nameindex():
                    with suppress(OSError):
                        answer = fcntl.ioctl(handle, _SIOCGIFADDR, name.encode().ljust(256, b"\0"))
                        yield name, socket.inet_ntoa(answer[20:24])
