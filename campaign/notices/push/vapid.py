"""How the site names itself to a push service (RFC 8292).

The key is in the database, so every process has the same one, and so has a restored backup.
"""

import base64
import re
import secrets
from email.utils import parseaddr
from functools import lru_cache
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.encoding import punycode
from django.views.decorators.debug import sensitive_variables

from accounts.models import PushKey

_P256_ORDER = 0xFFFFFFFF00000000FFFFFFFFFFFFFFFFBCE6FAADA7179E84F3B9CAC2FC632551
_HOUR = 3600
# Apple refuses an expiry more than a day away, and asks for a new token no more than hourly.
_VALID_HOURS = 12
_DOMAIN = re.compile(r"(?:[a-z0-9-]+\.)+(?P<top>[a-z][a-z0-9-]+)")
_PRIVATE_TOPS = {"arpa", "example", "home", "internal", "invalid", "lan", "local", "localhost", "test"}
_NO_CONTACT = "mailto:delvekeep@example.org"


def to_text(raw: bytes) -> str:
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


@sensitive_variables()
def site_key() -> PushKey:
    fresh = to_text((secrets.randbelow(_P256_ORDER - 1) + 1).to_bytes(32))
    return PushKey.objects.get_or_create(pk=1, defaults={"private": fresh})[0]


def public_key() -> str:
    key = site_key()
    if not key.public:
        point = _signer(key).public_key.public_numbers()
        key.public = to_text(b"\x04" + point.x.to_bytes(32) + point.y.to_bytes(32))
        key.save(update_fields=["public"])
    return key.public


def contact() -> str:
    """The `sub` claim. Apple refuses one at localhost, a bare address or a private name."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    for address in [sender, *(f"delvekeep@{host.lstrip('.')}" for host in settings.NAMED_HOSTS)]:
        name, _, host = address.rpartition("@")
        try:
            domain = _DOMAIN.fullmatch(punycode(host).lower())
        except UnicodeError:
            continue
        if domain and domain["top"] not in _PRIVATE_TOPS and re.fullmatch(r"[A-Za-z0-9._+-]+", name):
            return f"mailto:{name}@{domain[0]}"
    return _NO_CONTACT


def authorization(origin: str) -> str:
    return _signed(site_key().private, origin, contact(), int(timezone.now().timestamp()) // _HOUR)


@lru_cache(maxsize=64)
@sensitive_variables()
def _signed(private: str, origin: str, subject: str, hour: int) -> str:
    claims = {"aud": origin, "sub": subject, "exp": (hour + _VALID_HOURS) * _HOUR}
    return str(_signer(PushKey(private=private)).sign(claims)["Authorization"])


def _signer(key: PushKey) -> Any:
    # A site that pushes nothing is spared cryptography's megabytes.
    from py_vapid import Vapid02  # noqa: PLC0415

    return Vapid02.from_raw(key.private.encode())
