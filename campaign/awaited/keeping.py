"""Keeping `Campaign.waits` true. Each Event asks again only the sources whose answer it may have changed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.access import Agent, agents_seat, seat_at
from campaign.awaited.waits import Source, Wait
from campaign.engine.perform import lock
from campaign.engine.recording import current, untracked_reads
from campaign.games import Game
from campaign.models import Campaign, Event
from plumbing.prepared import update_row

_KEEPER = Agent("Delvekeep")
# These change who answers, or whether anyone does, for every source.
_PEOPLE = {"members", *(f"characters.character:{each}" for each in ("player_id", "borrower_id", "dismissed"))}


def after_event(event: Event) -> None:
    campaign, changed = event.campaign, set(_changes(event))
    kept = campaign.waits
    if event.targets and (recorder := current.get()):
        # An undo has no images, and writes around the rows that its action has loaded.
        kept = None
        recorder.rows.clear()
    stale = {
        name: source
        for name, source in sources(campaign.game).items()
        if kept is None or changed & (source.watches | _PEOPLE) or (name in kept and "characters" in changed)
    }
    if stale:
        _renew(campaign, stale, event.at.timestamp())


def work_out(campaign_id: int) -> None:
    """For a campaign that was imported or upgraded, or whose waits were changed outside an action."""
    with transaction.atomic():
        lock(campaign_id)
        campaign = seat_at(_KEEPER, campaign_id).campaign
        _renew(campaign, sources(campaign.game), timezone.now().timestamp())


@cache
def sources(game: Game) -> dict[str, Source]:
    every = [*game.awaited, *map(import_string, settings.AWAITED)]
    return {source.find.__name__: source for source in every}


def _changes(event: Event) -> Iterator[str]:
    yield from event.topics
    for image in event.images:
        yield image["model"]
        yield from (f"{image['model']}:{column}" for column in image["after"] or image["before"])


def _renew(campaign: Campaign, stale: dict[str, Source], now: float) -> None:
    seat, waits = agents_seat(_KEEPER, campaign), dict(campaign.waits or {})
    for name, source in stale.items():
        before = {wait.identity: wait for wait in (Wait(**each) for each in waits.pop(name, ()))}
        with untracked_reads():
            found = {wait.identity: wait for wait in source.find(seat)}
        for identity, wait in found.items():
            first = before.get(identity) or replace(wait, number=campaign.last_event, began=now)
            dated = replace(wait, number=wait.number or first.number, began=wait.began or first.began)
            waits.setdefault(name, []).append({key: value for key, value in vars(dated).items() if value})
    if waits != campaign.waits:
        campaign.waits = waits
        update_row(Campaign, campaign.pk, {"waits": waits})
