"""One request to Discord, and what its answer means."""

import hashlib
import logging
import math
import re
from collections.abc import Mapping
from importlib.metadata import version
from typing import TYPE_CHECKING

from django.conf import settings
from django.utils.encoding import iri_to_uri

from campaign.models import DiscordApplication, Webhook
from campaign.notices.discord_text import Body
from plumbing.jobs import lane
from plumbing.jobs.queue import JobFailed, TryLater

if TYPE_CHECKING:
    import httpx

API = "https://discord.com/api/v10"
ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v[0-9]{1,2})?/webhooks/"
    r"(?P<hook>[0-9]{17,20}/[A-Za-z0-9_-]{40,120})/?(?:\?thread_id=(?P<thread>[0-9]{17,20}))?"
)
GONE = "Discord no longer knows this webhook. Paste a new address under Home, Discord."
BAD_TOKEN = "Discord refuses the bot's token. The site's owner can paste a new one under This site, Discord."
_CHANNEL_REFUSALS = {
    401: BAD_TOKEN,
    403: "The bot may not write in the channel. In Discord, let it view the channel and send messages.",
    404: "Discord no longer knows the channel. A GM can type /bind in another.",
}

# httpx logs each request's address, and a webhook's or an interaction's is a credential.
logging.getLogger("httpx").addFilter(lambda record: "/webhooks/" not in record.getMessage())


class Gone(JobFailed):
    """The webhook was deleted, or its token changed."""


class Refused(JobFailed):
    def __init__(self, status: int, sentence: str) -> None:
        super().__init__(sentence)
        self.status = status


def transport() -> "httpx.BaseTransport | None":
    """None is httpx's own. Tests put a stand-in here."""
    return None


def to_channel(webhook: Webhook, body: Body, key: str) -> tuple[bool, float]:
    """As `request`. For a few minutes, Discord drops a bot's message that repeats a `key`."""
    if not webhook.channel:
        return post(webhook.address, body)
    application = DiscordApplication.objects.first()
    if application is None:
        raise JobFailed("This site no longer has a Discord application.")
    once = {"nonce": hashlib.sha256(key.encode()).hexdigest()[:25], "enforce_nonce": True}
    path = f"/channels/{webhook.channel}/messages"
    return request("POST", path, body | once, bot=application.bot_token, refusals=_CHANNEL_REFUSALS)


def post(address: str, body: Body) -> tuple[bool, float]:
    parts = ADDRESS.fullmatch(address)
    if parts is None:
        raise Gone(GONE)
    # Without `wait`, Discord answers before it knows whether the message was saved.
    thread = f"&thread_id={parts['thread']}" if parts["thread"] else ""
    try:
        return request("POST", f"/webhooks/{parts['hook']}?wait=true{thread}", body)
    except Refused as refusal:
        if refusal.status in (401, 404):
            raise Gone(GONE) from None
        raise


def request(
    method: str, path: str, body: object, *, bot: str = "", refusals: Mapping[int, str] | None = None
) -> tuple[bool, float]:
    """Whether it was done, and how many seconds Discord wants before the next request."""
    # A site that does not use Discord is spared its megabytes.
    import httpx  # noqa: PLC0415

    headers = {"User-Agent": _agent(), **({"Authorization": f"Bot {bot}"} if bot else {})}
    lane.let_go()
    try:
        with httpx.Client(transport=transport(), follow_redirects=False, timeout=10) as client:
            return _meaning(client.request(method, API + path, json=body, headers=headers), refusals or {})
    except httpx.HTTPError as error:
        if method == "POST" and isinstance(error, httpx.ReadTimeout):
            # Discord has the request, and a roll posted twice would read as two rolls.
            return True, 5
        raise TryLater("Discord could not be reached.") from None


def _agent() -> str:
    """Discord may block a client that does not name itself in this form."""
    return f"DiscordBot ({iri_to_uri(settings.PUBLIC_URL) or 'http://localhost'}, {version('delvekeep')})"


def _meaning(answer: "httpx.Response", refusals: Mapping[int, str]) -> tuple[bool, float]:
    status = answer.status_code
    if answer.is_success:
        spent = answer.headers.get("X-RateLimit-Remaining") == "0"
        return True, _seconds(answer.headers.get("X-RateLimit-Reset-After")) if spent else 0
    if status == 429:
        try:
            return False, _seconds(answer.json()["retry_after"])
        except (ValueError, LookupError, TypeError):
            return False, _seconds(answer.headers.get("Retry-After"))
    if answer.is_server_error:
        raise TryLater("Discord is having trouble.")
    raise Refused(status, refusals.get(status) or f"Discord refused a request (status {status}).")


def _seconds(value: object) -> float:
    try:
        seconds = float(str(value))
    except ValueError:
        return 5
    return min(max(seconds, 0.1), 86_400) if math.isfinite(seconds) else 5
