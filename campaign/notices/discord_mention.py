"""Notices as a mention in the campaign's channel, which pings one linked person and nobody else."""

from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from campaign.models import DiscordLink, Webhook
from campaign.notices import discord_client
from campaign.notices.channels import QUOTED, Channel, Message
from campaign.notices.discord_text import address_of, bodies, clipped, escaped
from plumbing.jobs.queue import JobFailed, TryLater

# With these, a notice is one message however much of it needs escaping.
MOST_LINES, LONGEST_LINE = 6, 110
PAUSE = "Discord asked for a pause."


def addresses(user: User) -> list[str]:
    links = DiscordLink.objects.filter(user=user, wants_mentions=True).exclude(discord_id="")
    return list(links.values_list("discord_id", flat=True))


def send(address: str, message: Message) -> None:
    """A campaign with no channel has nowhere to mention anyone. A test goes to the first that has one."""
    hooks = Webhook.objects.filter(
        campaign__memberships__user=message.user, campaign__deleted_at=None, gone=False
    ).order_by("campaign__archived", "pk")
    webhook = (hooks.filter(campaign=message.campaign_id) if message.campaign_id else hooks).first()
    if webhook is None and message.campaign_id:
        return
    if webhook is None:
        raise JobFailed("None of your campaigns has a channel. A GM can type /bind in one.")
    row = Webhook.objects.filter(pk=webhook.pk, address=webhook.address)
    if (pause := (webhook.quiet_until - timezone.now()).total_seconds()) > 0:
        raise TryLater(PAUSE, pause)
    body = bodies(_lines(address, message))[0] | {"allowed_mentions": {"parse": [], "users": [address]}}
    try:
        went, pause = discord_client.to_channel(webhook, body, f"{message.key}:{address}")
    except discord_client.Gone:
        row.update(gone=True)
        raise
    if pause:
        row.update(quiet_until=timezone.now() + timedelta(seconds=pause))
    if not went:
        raise TryLater(PAUSE, pause)


def _lines(address: str, message: Message) -> list[str]:
    title, *lines = (_rows(clipped(each, LONGEST_LINE)) for each in (message.title, *message.lines))
    more = [f"And {len(lines) - MOST_LINES} more."] if lines[MOST_LINES:] else []
    return [f"<@{address}> **{title}**", *lines[:MOST_LINES], *more, address_of(message.url)]


def _rows(text: str) -> str:
    return "\n> ".join(escaped(row) for row in text.split(f"\n{QUOTED}") if row)


CHANNEL = Channel(
    key="discord",
    name="A mention on Discord",
    addresses=addresses,
    service=lambda address: "Discord",
    send=send,
    shared=True,
    template="campaign/notices/discord_link.html",
)
