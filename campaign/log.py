"""The log as one person may read it."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import Http404

from campaign import access
from campaign.access import Seat
from campaign.actions.undo import why_not
from campaign.lines import Line, visible
from campaign.models import Event

PAGE = 40


@dataclass(frozen=True)
class Entry:
    """All that a template gets of an Event."""

    number: int
    kind: str
    who: str
    at: str
    game_time: int
    lines: list[Line]
    folded: list[Line]
    typed: bool
    undone: bool
    undo_verb: str


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    # The number to ask for the page before this one with, or 0 at the start of the log.
    before: int


def entries(seat: Seat, events: Iterable[Event]) -> list[Entry]:
    return [_entry(seat, event, lines) for event in events if (lines := visible(event.lines, seat))]


def page(seat: Seat, before: int | None = None) -> Page:
    newest = seat.campaign.last_event if before is None else min(before - 1, seat.campaign.last_event)
    oldest = max(newest - PAGE, 0) + 1
    events = access.events(seat).filter(number__range=(oldest, newest)).order_by("number")
    return Page(entries(seat, events), oldest if oldest > 1 else 0)


def event_to_read(seat: Seat, number: int) -> Event:
    event = access.one(access.events(seat), number=number)
    if not visible(event.lines, seat):
        raise Http404
    return event


def _entry(seat: Seat, event: Event, lines: list[Line]) -> Entry:
    may_undo = event.standing and not seat.campaign.archived and not why_not(seat, event)
    return Entry(
        number=event.number,
        kind=lines[0]["kind"],
        who=event.actor.username if event.actor else "Someone",
        at=event.at.isoformat(timespec="seconds"),
        game_time=event.game_time,
        lines=[line for line in lines if not line["folded"]],
        folded=[line for line in lines if line["folded"]],
        typed=event.typed and any(line["throws"] for line in lines),
        undone=not event.standing,
        undo_verb=("Redo" if event.kind == "undo" else "Undo") if may_undo else "",
    )
