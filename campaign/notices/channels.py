"""A way to reach someone outside the site. `settings.NOTICE_CHANNELS` lists them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User

QUOTED = "> "


@dataclass(frozen=True)
class Message:
    """Plain text, already filtered for its reader. A channel escapes it in its own way."""

    user: User
    # None for a digest of several campaigns.
    campaign_id: int | None
    title: str
    # One for each thing. A post may go on in further rows, which begin with `QUOTED`.
    lines: Sequence[str]
    # A path on the site, at which the first thing can be answered.
    url: str
    # How much waits for them in all, for the app's badge.
    waiting: int
    # The same for every try at sending it, so that a repeat replaces the first.
    key: str


@dataclass(frozen=True, kw_only=True)
class Channel:
    key: str
    name: str
    # Where this person is reached, such as the id of each browser's subscription. Each is sent to apart.
    # There are none until they have chosen the channel.
    addresses: Callable[[User], Sequence[str]]
    # The service behind an address. While one is down, only what is sent through it waits.
    service: Callable[[str], str]
    # Called in a job, with an address. It may raise `TryLater` or `JobFailed`.
    send: Callable[[str, Message], None]
    # Others can read it, so it is told only what a spectator may know.
    shared: bool = False
    # The site's owner answers for its service. Otherwise the person is told when it fails.
    of_the_site: bool = False
    # Its part of the page on which people choose their notices.
    template: str


def channels() -> dict[str, Channel]:
    return {channel.key: channel for channel in map(import_string, settings.NOTICE_CHANNELS)}
