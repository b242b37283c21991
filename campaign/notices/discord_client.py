"""One request to Discord, and what its answer means."""

import logging
import math
import re
from importlib.metadata import version
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.encoding import iri_to_uri

from plumbing.jobs.queue import JobFailed, TryLater

if TYPE_CHECKING:
    import httpx

ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/"
    r"(?P<hook>[0-9]{17,20}/[A-Za-z0-9_-]{40,120})/?(?:\?thread_id=(?P<thread>[0-9]{17,20}))?"
)
SUPPRESS_EMBEDS = 1 << 2
GONE = "Discord no longer knows this webhook. Paste a new address under Settings, Discord."

# httpx logs each request's address, and this one is a credential.
logging.getLogger("httpx").addFilter(lambda record: "/webhooks/" not in record.getMessage())


class Gone(JobFailed):
    """The webhook was deleted, or its token changed."""


def transport() -> "httpx.BaseTransport | None":
    """None is httpx's own. Tests put a stand-in here."""
    return None


def post(address: str, content: str) -> tuple[bool, float]:
    """Whether the message went, and how many seconds Discord wants before the next request."""
    # A site with no webhook is spared its megabytes.
    import httpx  # noqa: PLC0415

    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise Gone(GONE)
    # Without `wait`, Discord answers before it knows whether the message was saved.
    query = {"wait": "true", **({"thread_id": parts["thread"]} if parts["thread"] else {})}
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": SUPPRESS_EMBEDS}
    try:
        with httpx.Client(transport=transport(), follow_redirects=False, timeout=10) as client:
            url = f"https://discord.com/api/v10/webhooks/{parts['hook']}"
            return _meaning(client.post(url, params=query, json=body, headers={"User-Agent": _agent()}))
    except httpx.ReadTimeout:
        # Discord has the request, and a roll posted twice would read as two rolls.
        return True, 5
    except httpx.HTTPError:
        raise TryLater("Discord could not be reached.") from None


def _agent() -> str:
    """Discord may block a client that does not name itself in this form."""
    return f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL) or 'http://localhost'}, {version('delvekeep')})"


def _meaning(answer: "httpx.Response") -> tuple[bool, float]:
    if answer.is_success:
        spent = answer.headers.get("X-RateLimit-Remaining") == "0"
        return True, _seconds(answer.headers.get("X-RateLimit-Reset-After")) if spent else 0
    if answer.status_code == 429:
        try:
            return False, _seconds(answer.json()["retry_after"])
        except (ValueError, LookupError, TypeError):
            return False, _seconds(answer.headers.get("Retry-After"))
    if answer.status_code in (401, 404):
        raise Gone(GONE)
    if answer.is_server_error:
        raise TryLater("Discord is having trouble.")
    raise JobFailed(f"Discord refused a message (status {answer.status_code}).")


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 5
    return min(max(seconds, 0.1), 86_400) if math.isfinite(seconds) else 5
