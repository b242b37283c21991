"""One push to one device (RFC 8030 and 8291), and what the service's answer means."""

import logging
import threading
from base64 import urlsafe_b64decode
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from django.utils import timezone

from accounts.models import PushDevice
from campaign.notices.channels import Message
from campaign.notices.push import payload, vapid
from campaign.notices.push.services import STAND_IN, service_of
from plumbing.jobs import lane
from plumbing.jobs.queue import JobFailed, TryLater

if TYPE_CHECKING:
    import ssl

    import httpx

# How long a service keeps a push for a device that is off.
TTL_SECONDS = 3 * 24 * 3600
TIMEOUT_SECONDS = 10
# Google asks for ten seconds at least before a retry, and a minute if it names no time.
_SHORTEST_PAUSE, _USUAL_PAUSE, _LONGEST_PAUSE = 10, 60, 24 * 3600
# Microsoft's service answers 406 when it throttles.
_THROTTLED = (406, 429)

# httpx logs each request's address, and this one is a credential.
_this_thread = threading.local()
logging.getLogger("httpx").addFilter(lambda record: not getattr(_this_thread, "pushing", False))


class Gone(Exception):
    """The subscription has ended, and will never work again."""


def push(device: PushDevice, message: Message) -> None:
    service = service_of(device.endpoint)
    if not service:
        raise Gone
    body, topic = payload.payload(message), {"Topic": payload.topic(message)}
    # A phone that is asleep holds back all but urgent pushes. A digest can wait.
    urgency = {"Urgency": "normal" if message.campaign_id is None else "high"}
    answer = _post(service, device, body, urgency | topic)
    if answer.status_code == 400:
        # Apple has refused topics that the RFC allows. The notification's tag does the same work.
        topic = {}
        answer = _post(service, device, body, urgency)
    if answer.status_code == 413:
        answer = _post(service, device, payload.payload(message, payload.FEWEST_BYTES), urgency | topic)
    _check(f"{service}'s push service", device, answer)


def _post(service: str, device: PushDevice, body: bytes, headers: dict[str, str]) -> "httpx.Response":
    # A site that pushes nothing is spared their megabytes.
    import httpx  # noqa: PLC0415

    sealed = _sealed(device, body)
    address = urlsplit(device.endpoint)
    headers = headers | {
        "Authorization": vapid.authorization(f"{address.scheme}://{address.netloc}"),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(TTL_SECONDS),
    }
    lane.let_go()
    _this_thread.pushing = True
    try:
        # A redirect would lead to a host that nothing has checked.
        with (
            httpx.Client(
                verify=_tls(), follow_redirects=False, timeout=TIMEOUT_SECONDS, trust_env=service != STAND_IN
            ) as client,
            client.stream("POST", device.endpoint, content=sealed, headers=headers) as answer,
        ):
            return answer
    except httpx.HTTPError:
        # If it did arrive, the repeat has the same tag and replaces it.
        raise TryLater(f"{service}'s push service could not be reached.") from None
    finally:
        _this_thread.pushing = False


def _sealed(device: PushDevice, body: bytes) -> bytes:
    """With a new key and salt for each message."""
    import http_ece  # noqa: PLC0415
    from cryptography.hazmat.primitives.asymmetric import ec  # noqa: PLC0415

    theirs, secret = (urlsafe_b64decode(each + "==") for each in (device.p256dh, device.auth))
    ours = ec.generate_private_key(ec.SECP256R1())
    return bytes(http_ece.encrypt(body, private_key=ours, dh=theirs, auth_secret=secret, version="aes128gcm"))


@cache
def _tls() -> "ssl.SSLContext":
    """Reading the certificates takes longer than a push."""
    import httpx  # noqa: PLC0415

    return httpx.create_ssl_context()


def _check(service: str, device: PushDevice, answer: "httpx.Response") -> None:
    status, pause = answer.status_code, _pause(answer.headers.get("Retry-After", ""))
    if answer.is_success:
        return
    if status in (404, 410):
        raise Gone
    if status in _THROTTLED:
        raise TryLater(f"{service} asked for a pause.", pause or _USUAL_PAUSE)
    if answer.is_server_error or status == 408:
        raise TryLater(f"{service} is having trouble.", pause)
    if status in (401, 403):
        raise JobFailed(
            f"{service} refused this site's signature for {device} (status {status}). Turn push off and on "
            "again there. If that fails, the site's owner should check its clock and DELVEKEEP_EMAIL_FROM."
        )
    raise JobFailed(f"{service} refused a notice for {device} (status {status}).")


def _pause(retry_after: str) -> float | None:
    """The header holds either seconds or a date."""
    try:
        if retry_after.isdigit():
            seconds: float = int(retry_after)
        else:
            until = parsedate_to_datetime(retry_after)
            seconds = (until.replace(tzinfo=until.tzinfo or UTC) - timezone.now()).total_seconds()
    except (ValueError, OverflowError):
        return None
    return min(max(seconds, _SHORTEST_PAUSE), _LONGEST_PAUSE)
