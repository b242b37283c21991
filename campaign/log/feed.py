"""The log as it is drawn: a round is one entry, and preparation is left out unless it is asked for."""

from collections.abc import Sequence
from dataclasses import replace

from django.http import HttpRequest

from campaign.access import Seat
from campaign.live.memo import shared
from campaign.log import entries as log, index, rounds
from campaign.log.entries import Entry, LogFilter, Page
from campaign.models import Event


def wants_preparation(request: HttpRequest) -> bool:
    return bool(request.GET.get("preparation"))


def page(
    seat: Seat,
    before: int | None = None,
    log_filter: LogFilter = log.WHOLE,
    left_off: int = 0,
    preparation: bool = False,
) -> Page:
    """The first page takes one query: a round's latest steps say how it stands, and it opens to the rest."""
    sifted = bool(log_filter.family or log_filter.character_id)
    asked = log_filter if preparation or sifted else replace(log_filter, family=index.PLAY)
    found = log.page(seat, before, asked, left_off)
    keys = {entry.round for entry in found.entries if entry.round}
    if before is None or sifted or not keys:
        shown = rounds.folded(seat, found.entries)
    else:
        last = log_filter.last or seat.campaign.last_event
        steps = [each for each in rounds.steps_of(seat, keys) if each.number <= last]
        shown = [each for each in rounds.folded(seat, found.entries, steps) if each.number < before]
    return replace(found, entries=shown, asks="preparation=1" * preparation)


def news(seat: Seat, events: Sequence[Event], until: int, preparation: bool) -> list[Entry]:
    """What an open page must add or redraw for these Events, of which it knows none after `until`."""
    shown = [each for each in log.entries(seat, events) if preparation or not each.prepares]
    keys = tuple(sorted({entry.round for entry in shown if entry.round}))
    if not keys:
        return shown
    # The page chooses how far behind it is, so only the usual case is kept.
    steps = (
        rounds.steps_of(seat, keys)
        if keys[1:]
        else shared(seat, ("round", keys), lambda: rounds.steps_of(seat, keys))
    )
    return rounds.folded(seat, shown, [each for each in steps if each.number <= until])


def answer(seat: Seat, event: Event | None) -> list[Entry]:
    """For the toast, which has room for few lines."""
    shown = log.entries(seat, [event] if event else [])
    if shown and shown[0].lines[rounds.MOST_DECLARED :]:
        return rounds.folded(seat, shown)
    return [rounds.brief(each) for each in shown]
