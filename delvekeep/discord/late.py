"""What is sent after the first answer, through the interaction's token. A job takes over if Discord fails."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from django.db import connection
from django.utils import timezone

from campaign.notices import discord_client
from campaign.notices.discord_text import Body, bodies
from delvekeep.discord.interaction import Interaction, Reply
from plumbing.jobs import queue as jobs
from plumbing.jobs.queue import TryLater
from plumbing.models import Job

log = logging.getLogger(__name__)

KIND = "discord_answer"
# In seconds: how long a token works, and the start that the first answer gets, before which it does not.
TOKEN_LASTS, HEAD_START = 15 * 60, 1.0
_senders = ThreadPoolExecutor(2, "Discord-late")


def after_deferring(asked: Interaction, reply: Reply) -> None:
    """The deferred message is private, so a public answer follows it as a message of its own."""
    if not reply.repeat:
        edit, *rest = [*bodies(["Done."]), *reply.flagged] if reply.public else reply.flagged
        _send(asked, {key: value for key, value in edit.items() if key != "flags"}, rest)


def follow_up(asked: Interaction, messages: list[Body]) -> None:
    if messages:
        _send(asked, None, messages)


def _send(asked: Interaction, edit: Body | None, messages: list[Body]) -> None:
    owed = {
        "path": f"/webhooks/{asked.application_id}/{asked.token}",
        "until": timezone.now().timestamp() + TOKEN_LASTS,
        "edit": edit,
        "messages": messages,
    }

    def attempt() -> None:
        try:
            _deliver(owed)
        except TryLater:
            jobs.enqueue(KIND, owed, title="Answering on Discord")

    shortly(attempt)


def shortly(work: Callable[[], None]) -> None:
    start = time.monotonic() + HEAD_START

    def run() -> None:
        time.sleep(max(start - time.monotonic(), 0))
        try:
            work()
        except Exception:
            log.exception("An answer on Discord was lost")
        finally:
            connection.close()

    _senders.submit(run)


def run(job: Job) -> None:
    """The row holds a token and a private answer only for as long as they may be used."""
    owed, left = job.arguments, {}
    try:
        if owed and timezone.now().timestamp() < owed["until"]:
            _deliver(owed)
    except TryLater:
        left = owed
        raise
    finally:
        Job.objects.filter(pk=job.pk).update(arguments=left)


def _deliver(owed: dict[str, Any]) -> None:
    """Takes from `owed` whatever has gone."""
    while owed["edit"] or owed["messages"]:
        if (pause := owed.get("quiet_until", 0) - timezone.now().timestamp()) > 0:
            raise TryLater("Discord asked for a pause.", pause)
        went, pause = _next(owed)
        owed["quiet_until"] = timezone.now().timestamp() + pause
        if went and owed["edit"]:
            owed["edit"] = None
        elif went:
            del owed["messages"][0]


def _next(owed: dict[str, Any]) -> tuple[bool, float]:
    try:
        if owed["edit"]:
            return discord_client.request("PATCH", f"{owed['path']}/messages/@original", owed["edit"])
        return discord_client.request("POST", owed["path"], owed["messages"][0])
    except discord_client.Refused as refusal:
        # The token is dead or the message was dismissed. Discord asks that neither is tried again.
        log.warning("An answer on Discord was dropped: %s", refusal)
        return True, 0
