"""News of a wait that has ended: what became of a request, and that the rolls a GM asked for are in."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from campaign.access import Seat
from campaign.awaited.waits import BySource, Wait
from campaign.log.lines import visible
from campaign.models import Event

OUTCOMES = "outcomes"
KEPT = timedelta(days=30)
MOST = 40
LONGEST = 200
_ROLLS = {"save", "reroll", "test", "opposed"}


def outcomes(seat: Seat, event: Event, before: BySource, after: BySource) -> list[Wait]:
    """The earlier ones that still hold, and those of this Event."""
    was, waits = _sourced(before), _sourced(after)
    ended = [wait for identity, wait in was.items() if identity not in waits]
    rolling = any(wait.what in _ROLLS and wait.user_id for wait in waits.values())
    now = event.at.timestamp()
    new = list(_answers(seat, event, ended))
    rolled = any(wait.what in _ROLLS and wait.user_id for wait in ended)
    if rolled and not rolling and not (event.actor and event.by_gm) and not seat.campaign.narrated:
        new.append(Wait("rolled", str(event.number), "The rolls that you asked for are in"))
    # An undo brings the wait back, and what was said of it no longer holds.
    standing = [
        wait
        for wait in before.get(OUTCOMES, ())
        if (wait.until or 0) > now
        and not (wait.what == "rolled" and rolling)
        and wait.key not in waits
        and not (new and all(wait.is_stale_for(each) for each in seat.members if wait.is_for(each)))
    ]
    lapse = now + KEPT.total_seconds()
    dated = [replace(wait, news="seen", number=event.number, began=now, until=lapse) for wait in new]
    return [*standing, *dated][-MOST:]


def _sourced(waits: BySource) -> dict[str, Wait]:
    return {wait.identity: wait for name, listed in waits.items() if name != OUTCOMES for wait in listed}


def _answers(seat: Seat, event: Event, ended: list[Wait]) -> Iterator[Wait]:
    """In the words of the log, as whoever asked reads them there."""
    for wait in ended:
        if wait.asker_id in (None, event.actor_id):
            continue
        for member in (each for each in seat.members if each.user_id == wait.asker_id):
            lines = visible(event.lines, Seat(member.user, member))
            about = [line for line in lines if wait.character_id in line["about"]] or lines
            text = about[0]["text"] if about else f"{wait.name}'s request no longer waits for the GM"
            cut = text if len(text) <= LONGEST else text[: LONGEST - 1] + "…"
            yield Wait("outcome", wait.identity, cut, member.user_id, url=wait.asker_url)
