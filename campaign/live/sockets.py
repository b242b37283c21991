"""The WebSocket of a campaign. It carries Event numbers and nothing else."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.http import Http404
from django.http.request import split_domain_port
from django.urls import path, re_path
from django.utils.http import is_same_domain

from campaign import access
from campaign.live import announce
from plumbing import hosts
from plumbing.outages import redis_errors

SEAT_LOST = 4404


def from_this_site(headers: dict[bytes, bytes]) -> bool:
    """Browsers send cookies to a socket from any page, so hold it to the same origins as a form."""
    host = headers.get(b"host", b"").decode("latin-1")
    try:
        origin = urlsplit(headers.get(b"origin", b"").decode("latin-1"))
    except ValueError:
        return False
    if origin.netloc == host:
        return hosts.answers_to(split_domain_port(host)[0])
    return any(
        origin.scheme == trusted.scheme and is_same_domain(origin.netloc, trusted.netloc.lstrip("*"))
        for trusted in map(urlsplit, settings.CSRF_TRUSTED_ORIGINS)
    )


async def _refuse(send: Any, status: int) -> None:
    await send({"type": "websocket.http.response.start", "status": status, "headers": []})
    await send({"type": "websocket.http.response.body", "body": b""})


class CampaignSocket(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    campaign_id = 0
    accepted = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except redis_errors():
            # A page without a socket polls instead, and keeps trying for one.
            if not self.accepted:
                await _refuse(send, 503)
        finally:
            announce.listeners.pop(self.moved, None)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels would visit a thread to tidy database connections, as `database_sync_to_async` does itself.
        await (self.moved if message["type"] == "moved" else super().dispatch)(message)

    async def connect(self) -> None:
        if not from_this_site(dict(self.scope["headers"])):
            await self.deny(403)
            return
        self.campaign_id = self.scope["url_route"]["kwargs"].get("campaign_id", 0)
        # Listen before reading the number, so that no Event can fall between the two.
        await self.channel_layer.group_add(announce.group(self.campaign_id), self.channel_name)
        number = await database_sync_to_async(self.last_event)()
        if number is None:
            await self.deny(404)
            return
        await self.accept()
        self.accepted = True
        announce.listeners[self.moved] = self.campaign_id
        await self.send_json({"campaign": self.campaign_id, "event": number})

    async def deny(self, status: int) -> None:
        await self.leave()
        await _refuse(self.base_send, status)

    async def leave(self) -> None:
        group, self.campaign_id = announce.group(self.campaign_id), 0
        with suppress(*redis_errors()):
            await self.channel_layer.group_discard(group, self.channel_name)

    async def disconnect(self, code: int) -> None:
        await self.leave()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Pages have nothing to say here."""

    async def moved(self, message: dict[str, Any]) -> None:
        if not self.campaign_id:
            return
        if message["seats_changed"] and await database_sync_to_async(self.last_event)() is None:
            await self.leave()
            await self.close(SEAT_LOST)
            return
        await self.send_json({"campaign": self.campaign_id, "event": message["event"]})

    def last_event(self) -> int | None:
        user = self.scope["user"]
        try:
            return (
                access.seat_at(user, self.campaign_id).campaign.last_event if user.is_authenticated else None
            )
        except Http404:
            return None


application = AuthMiddlewareStack(
    URLRouter(
        [
            path("campaigns/<int:campaign_id>/socket/", CampaignSocket.as_asgi()),
            # Any other address is campaign 0, which answers 404.
            re_path("", CampaignSocket.as_asgi()),
        ]
    )
)
