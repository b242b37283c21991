"""Tells open pages that their campaign has moved on. They ask for the news themselves."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings
from django.db import transaction

from campaign.models import Event

logger = logging.getLogger(__name__)
_server_loop: asyncio.AbstractEventLoop | None = None
# This process's own sockets, each with its campaign. They are told directly while Redis is away.
listeners: dict[Callable[[dict[str, Any]], Awaitable[None]], int] = {}


def attach(loop: asyncio.AbstractEventLoop) -> None:
    global _server_loop
    _server_loop = loop


def group(campaign_id: int) -> str:
    return f"campaign-{campaign_id}"


def after_commit(event: Event) -> None:
    transaction.on_commit(partial(announce, event.campaign_id, event.number, "members" in event.topics))


def announce(campaign_id: int, number: int, seats_changed: bool) -> None:
    if _server_loop is not None and _server_loop.is_running():
        # The in-memory layer is not thread-safe, so the server's own loop does the sending.
        asyncio.run_coroutine_threadsafe(_send(campaign_id, number, seats_changed), _server_loop)
    elif settings.REDIS_URL:
        async_to_sync(_send)(campaign_id, number, seats_changed)


async def _send(campaign_id: int, number: int, seats_changed: bool) -> None:
    message = {"type": "moved", "event": number, "seats_changed": seats_changed}
    try:
        await get_channel_layer().group_send(group(campaign_id), message)
    except Exception:
        # The action is committed, and pages poll, so a lost message only delays them.
        logger.warning("Could not announce Event %s of campaign %s", number, campaign_id, exc_info=True)
        told = [tell(message) for tell, wanted in listeners.items() if wanted == campaign_id]
        await asyncio.gather(*told, return_exceptions=True)
