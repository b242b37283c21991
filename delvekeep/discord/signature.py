"""Whether a request comes from Discord, and lately."""

import re
import threading
from concurrent.futures import Future, ThreadPoolExecutor

from django.db import connection
from django.http import HttpRequest
from django.utils import timezone

from campaign.models import DiscordApplication

# Seconds either way, for clocks that differ.
FRESH = 300
LONGEST_BODY = 256 * 1024
KEY_PATIENCE = 0.5


def well_formed(request: HttpRequest) -> bool:
    """What can be told with no key."""
    signature, stamp = _headers(request)
    return bool(
        re.fullmatch("[0-9a-fA-F]{128}", signature)
        and re.fullmatch("[0-9]{1,12}", stamp)
        and abs(timezone.now().timestamp() - int(stamp)) <= FRESH
        and int(request.META.get("CONTENT_LENGTH") or 0) <= LONGEST_BODY
    )


def signed(request: HttpRequest, public_key: str) -> bool:
    # A site that does not use Discord is spared its megabytes.
    from cryptography.exceptions import InvalidSignature  # noqa: PLC0415
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey  # noqa: PLC0415

    signature, stamp = _headers(request)
    try:
        key = Ed25519PublicKey.from_public_bytes(bytes.fromhex(public_key))
        key.verify(bytes.fromhex(signature), stamp.encode() + request.body)
    except (InvalidSignature, ValueError):
        return False
    return True


def _headers(request: HttpRequest) -> tuple[str, str]:
    return request.headers.get("X-Signature-Ed25519", ""), request.headers.get("X-Signature-Timestamp", "")


def stored_key() -> str:
    return DiscordApplication.objects.values_list("public_key", flat=True).first() or ""


class KeyKeeper:
    """Reads the public key for each request, and gives the last that it read if the database is slow."""

    def __init__(self) -> None:
        self._last: str | None = None
        self._reader = ThreadPoolExecutor(1, "Discord-key")
        self._reading: Future[None] | None = None
        self._turn = threading.Lock()

    def key(self) -> str | None:
        """Empty if the site has no application, and None if that cannot be told in time."""
        with self._turn:
            if self._reading is None or self._reading.done():
                self._reading = self._reader.submit(self._read)
            reading = self._reading
        try:
            reading.exception(KEY_PATIENCE if self._last else 3 * KEY_PATIENCE)
        except TimeoutError:
            return self._last or None
        return self._last

    def _read(self) -> None:
        try:
            self._last = stored_key()
        finally:
            connection.close()


public_key = KeyKeeper().key
