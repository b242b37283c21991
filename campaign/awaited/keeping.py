"""Keeping `Campaign.waits` true. Each Event asks again only the sources whose answer it may have changed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.module_loading import import_string

from campaign.access import Agent, Seat, agents_seat, seat_at
from campaign.awaited.outcomes import OUTCOMES, outcomes
from campaign.awaited.waits import BySource, Source, Wait, unpacked
from campaign.engine.perform import lock
from campaign.engine.recording import current, untracked_reads
from campaign.games import Game
from campaign.models import Campaign, Event, Role
from plumbing.prepared import update_row

_KEEPER = Agent("Delvekeep")
# These change who answers, or whether anyone does, for every source.
_PEOPLE = {"members", *(f"characters.character:{each}" for each in ("player_id", "borrower_id", "dismissed"))}


def after_event(event: Event) -> None:
    campaign, changed = event.campaign, set(_changes(event))
    kept = campaign.waits
    if event.targets and (recorder := current.get()):
        # An undo writes around the rows that its action has loaded.
        recorder.rows.clear()
    everything = kept is None or changed & _PEOPLE
    stale = {
        name: source
        for name, source in sources(campaign.game).items()
        if everything or changed & source.watches or (name in (kept or ()) and "characters" in changed)
    }
    if stale or event.news or event.targets:
        seat = agents_seat(_KEEPER, campaign)
        before = unpacked(kept)
        after = _asked(seat, stale, before, event.at.timestamp())
        _store(campaign, after | {OUTCOMES: outcomes(seat, event, before, after)})


def work_out(campaign_id: int) -> None:
    """For a campaign that was imported or upgraded, whose waits no Event has renewed."""
    with transaction.atomic():
        lock(campaign_id)
        seat = seat_at(_KEEPER, campaign_id)
        before = unpacked(seat.campaign.waits)
        _store(seat.campaign, _asked(seat, sources(seat.game), before, timezone.now().timestamp()))


def work_out_the_rest() -> None:
    unknown = Campaign.objects.filter(waits__isnull=True, deleted_at=None)
    for campaign_id in list(unknown.values_list("pk", flat=True)):
        work_out(campaign_id)


@cache
def sources(game: Game) -> dict[str, Source]:
    every = [*game.awaited, *map(import_string, settings.AWAITED)]
    return {source.find.__name__: source for source in every}


def _changes(event: Event) -> Iterator[str]:
    yield from event.topics
    for image in [*event.images, *event.restored]:
        yield image["model"]
        yield from (f"{image['model']}:{column}" for column in image["after"] or image["before"])


def _asked(seat: Seat, stale: dict[str, Source], before: BySource, now: float) -> BySource:
    """A wait that was there before keeps its beginning."""
    after = dict(before)
    for name, source in stale.items():
        begun = {wait.identity: (wait.number, wait.began) for wait in before.get(name, ())}
        # With no GM, a lone player keeps nobody waiting.
        with untracked_reads():
            found = source.find(seat) if not seat.campaign.narrated or seat.members[1:] else ()
            waits = {wait.identity: wait for wait in _answerable(seat, found)}
        after[name] = []
        for identity, wait in waits.items():
            number, began = begun.get(identity, (seat.campaign.last_event, now))
            after[name].append(replace(wait, number=wait.number or number, began=wait.began or began))
    return after


def _answerable(seat: Seat, waits: Iterable[Wait]) -> Iterator[Wait]:
    """A character outlasts its player's seat, and the GMs then answer for it."""
    for wait in waits:
        seated = (
            wait.news
            or not wait.user_id
            or any(each.user_id == wait.user_id and each.role != Role.SPECTATOR for each in seat.members)
        )
        yield wait if seated else replace(wait, user_id=None)


def _store(campaign: Campaign, waits: BySource) -> None:
    packed = {name: [wait.stored() for wait in listed] for name, listed in waits.items() if listed}
    if packed != campaign.waits:
        campaign.waits, campaign.waits_changed = packed, campaign.last_event
        update_row(Campaign, campaign.pk, {"waits": packed, "waits_changed": campaign.last_event})
