"""The log as one person may read it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.http import Http404
from django.utils import timezone

from campaign import access
from campaign.access import Seat
from campaign.engine.undo import why_not
from campaign.log import index
from campaign.log.lines import Line, visible
from campaign.log.preparation import in_play_for
from campaign.models import Event, LogIndexEntry

PAGE = 40
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
# The sentences of other kinds say who did it, or it is the game that speaks.
_SIGNED = frozenset({"chat", "speech", "narration", "whisper", "roll"})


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
    # The real time, on the reader's clock.
    when: str
    # Whether it is the reader's own, in a campaign that they can still change.
    own: bool
    # Whether it is preparation, for this reader.
    prepares: bool
    # The key of the round that it is a step of, if it is one.
    round: str
    # The Event that its Undo is for, and the last one that changed how it reads.
    undoes: int
    version: int
    # Whether it stands for the whole of that round, and until that is rolled, the latest steps.
    is_round: bool = False
    steps: Sequence["Entry"] = ()
    # Whether `folded` begins with lines that one of `lines` stands for.
    sums: bool = False

    @property
    def name(self) -> str:
        return f"round-{self.round}" if self.is_round else f"event-{self.number}"

    @property
    def signed(self) -> bool:
        return self.kind in _SIGNED and not self.round


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    # The number to ask for the page before this one with, or 0 at the start of the log.
    before: int
    # The number after which the reader has not read, if its line is on this page or else on an earlier one.
    left_off: int = 0
    left_off_earlier: int = 0
    # What else the page before this one must be asked with.
    asks: str = ""

    @property
    def earlier(self) -> str:
        left = f"left={self.left_off_earlier}" * bool(self.left_off_earlier)
        return "&".join(filter(None, (f"before={self.before}", left, self.asks)))

    @property
    def read(self) -> list[Entry]:
        """What the reader did is not new to them."""
        return list(
            takewhile(lambda it: not self.left_off or it.number <= self.left_off or it.own, self.entries)
        )

    @property
    def unread(self) -> list[Entry]:
        return self.entries[len(self.read) :]


@dataclass(frozen=True)
class LogFilter:
    """A part of the log: a run of numbers, a key of `marks.FAMILIES`, a character that the reader knows."""

    first: int = 1
    last: int | None = None
    family: str = ""
    character_id: int = 0


WHOLE = LogFilter()


def entries(seat: Seat, events: Iterable[Event]) -> list[Entry]:
    return [_entry(seat, event, lines) for event in events if (lines := visible(event.lines, seat))]


def mark_of(seat: Seat) -> int:
    """Where they left off, or 0. A GM who views as a player does not learn it."""
    return 0 if seat.borrowed else seat.membership.read_through


def page(seat: Seat, before: int | None = None, log_filter: LogFilter = WHOLE, left_off: int = 0) -> Page:
    """The latest Events before a number that this person may read and that pass the sieve, in one query."""
    newest = min(seat.campaign.last_event, log_filter.last or seat.campaign.last_event)
    if before is not None:
        newest = min(newest, before - 1)
    shared, own = (
        index.heading(each, log_filter.family, log_filter.character_id) for each in index.audiences_of(seat)
    )
    found = _filed_under(seat, shared, own, log_filter.first, newest)
    shown = found[:PAGE][::-1]
    marks = (0, left_off) if found[PAGE:] and found[PAGE].number > left_off else (left_off, 0)
    return Page(entries(seat, shown), shown[0].number if found[PAGE:] else 0, *marks)


@access.seated
def _filed_under(seat: Seat, shared: str, own: str, first: int, last: int) -> QuerySet[Event]:
    numbers = _latest(seat, shared, first, last).union(_latest(seat, own, first, last))
    return access.events(seat).filter(number__in=numbers).order_by("-number")[: PAGE + 1]


def _latest(seat: Seat, heading: str, first: int, last: int) -> QuerySet[LogIndexEntry, Any]:
    filed = LogIndexEntry.objects.filter(campaign=seat.campaign, heading=heading, number__range=(first, last))
    # SQLite allows no limit in a part of a union, except inside a subquery.
    return LogIndexEntry.objects.filter(pk__in=filed.order_by("-number").values("pk")[: PAGE + 1]).values(
        "number"
    )


def event_to_read(seat: Seat, number: int) -> Event:
    event = access.one(access.events(seat), number=number)
    if not visible(event.lines, seat):
        raise Http404
    return event


def _entry(seat: Seat, event: Event, lines: list[Line]) -> Entry:
    may_undo = (
        event.standing and not seat.campaign.archived and not why_not(seat, event) and seat.offers("undo")
    )
    return Entry(
        number=event.number,
        kind=lines[0]["kind"],
        who=event.who,
        at=event.at.isoformat(timespec="seconds"),
        game_time=event.game_time,
        lines=[line for line in lines if not line["folded"]],
        folded=[line for line in lines if line["folded"]],
        typed=event.typed and any(line["throws"] for line in lines),
        undone=not event.standing,
        undo_verb=("Redo" if event.kind == "undo" else "Undo") if may_undo else "",
        when=_on_clock(event.at, (seat.viewer or seat.user).time_zone),
        own=event.actor_id == seat.user.pk and not (seat.borrowed or seat.campaign.archived),
        prepares=seat.is_gm and in_play_for(event.lines, event.by_gm).isdisjoint(index.audiences_of(seat)),
        round=index.round_of(event),
        undoes=event.number,
        version=max(event.number, event.flipped_at),
    )


def _on_clock(moment: datetime, zone: str) -> str:
    """With its date, since a page may stay open overnight. Django's formats are too slow for every entry."""
    local = moment.astimezone(ZoneInfo(zone or "UTC"))
    year = f" {local.year}" * (local.year != timezone.now().astimezone(local.tzinfo).year)
    return f"{local.day} {_MONTHS[local.month - 1]}{year}, {local:%H:%M}{'' if zone else ' UTC'}"
