"""The host names that a site answers to, for pages and sockets alike.

Another site's page can point its own name at this machine, and then read it as its own. It cannot do
that with a bare address, or with a name that the public DNS does not hold.
"""

import ipaddress
import socket
from functools import cache

from django.conf import settings
from django.http.request import validate_host

LOCAL_DOMAINS = (".local", ".localhost", ".localdomain", ".lan", ".home", ".home.arpa", ".internal")


def answers_to(name: str) -> bool:
    if not settings.LOCAL_NAMES:
        return validate_host(name, settings.ALLOWED_HOSTS)
    return bool(name) and (
        validate_host(name, settings.NAMED_HOSTS)
        or bool(_address(name))
        or _is_local_name(name)
        or name in _own_names()
    )


def is_public(name: str) -> bool:
    """Whether a service on the internet could find this host."""
    address = _address(name)
    return address.is_global if address else not _is_local_name(name)


def is_this_machine(name: str) -> bool:
    """Whether the name leads every device to itself."""
    address = _address(name)
    return address.is_loopback or address.is_unspecified if address else f".{name}".endswith(".localhost")


def wider_command(port: int | str) -> str:
    """What lets other machines in."""
    return "delvekeep serve --host 0.0.0.0" + f" --port {port}" * (str(port) != "8000")


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return None


def _is_local_name(name: str) -> bool:
    return "." not in name or name.endswith(LOCAL_DOMAINS)


@cache
def _own_names() -> set[str]:
    """Looked up last and once, because the resolver can take seconds."""
    return {socket.gethostname().lower(), socket.getfqdn().lower()}
