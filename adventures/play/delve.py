"""A party in an adventure, as things stand: where it is, what it knows, and which ways are open."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils.functional import cached_property

from adventures.adventuring import adventuring
from adventures.loading import load
from adventures.models import Marker, Room
from campaign.access import Seat, seated
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared
from characters.models import Character
from parties.access import every_member
from parties.models import Party
from plumbing.prepared import prepared
from rules.adventures import routes
from rules.adventures.chart import Seen, doors_with_exits
from rules.adventures.conditions import is_set
from rules.adventures.place_text import Exit
from rules.adventures.shapes import DoorKind
from rules.adventures.values import Adventure, Place
from rules.errors import RuleError

_BARS = (DoorKind.PORTCULLIS, DoorKind.STEEL)


@dataclass(frozen=True)
class PartyFacts:
    """Answers an `if` for these people. One of them is enough, and their gold counts together."""

    seat: Seat
    who: list[Character]
    flags: list[str]

    def __call__(self, about: str, what: str) -> bool:
        game = adventuring(self.seat)
        if about == "has":
            return any(game.count(self.seat, self.who, what).values())
        if about == "gold":
            try:
                return sum(each.purse.gold for each in self.who) >= self.seat.game.parse_money(what)
            except RuleError:
                return False
        return (
            any(game.is_a(self.seat, each, about, what) for each in self.who)
            if about
            else is_set(self.flags, what)
        )


@dataclass(frozen=True)
class Delve:
    """It holds every secret. Players get only `place.parts.read_aloud`, `open_exits` and what is `seen`."""

    seat: Seat
    party: Party
    marker: Marker

    @cached_property
    def adventure(self) -> Adventure:
        return load(self.marker.run.adventure)

    @property
    def place(self) -> Place:
        return self.adventure.by_number[self.marker.place]

    @cached_property
    def members(self) -> list[Character]:
        return living(self.seat, self.party)

    def afresh(self) -> "Delve":
        """It has forgotten all that it looked up, but for its members."""
        delve = Delve(self.seat, self.party, self.marker)
        vars(delve)["members"] = self.members
        return delve

    @cached_property
    def room(self) -> Room:
        """Unsaved if it has nothing to remember. To change it, use `room_to_change`."""
        with untracked_reads():
            found = _room(self.marker.run_id, self.marker.place)
        return found[0] if found else Room(place=self.marker.place)

    def room_to_change(self, number: int = 0) -> Room:
        number = number or self.marker.place
        return next(iter(_room(self.marker.run_id, number)), None) or Room(run=self.marker.run, place=number)

    @cached_property
    def found(self) -> dict[int, list[int]]:
        return dict(_found(self.marker.run_id))

    def open_exits(self, place: Place) -> list[Exit]:
        exits = self.adventure.exits(place)
        found = self.found.get(place.number, ()) if any(way.secret for way in exits) else ()
        return [way for way in exits if routes.is_open(way, found, self.holds)]

    @property
    def seen(self) -> Seen:
        return {number: self._in_sight(self.adventure.by_number[number]) for number in self.marker.reached}

    def _in_sight(self, place: Place) -> list[Exit]:
        """A shut portcullis or steel door is seen. Any other closed way may be meant as a wall."""
        ways = self.open_exits(place)
        if place.floor and any(way.condition for way in place.parts.exits):
            barred = (way for door, way in doors_with_exits(self.adventure, place) if door.kind in _BARS)
            ways += [way for way in barred if way and not (way.secret or way.problem or way in ways)]
        return ways

    def holds(self, about: str, what: str) -> bool:
        if (about, what) not in self._answers:
            with untracked_reads():
                facts = PartyFacts(self.seat, self.members if about else [], self.marker.run.flags)
                self._answers[about, what] = facts(about, what)
        return self._answers[about, what]

    @cached_property
    def _answers(self) -> dict[tuple[str, str], bool]:
        return {}


def living(seat: Seat, party: Party) -> list[Character]:
    """Listing them is not depending on them."""
    with untracked_reads():
        rows = shared(seat, ("members", party.number, seat.is_gm), lambda: every_member(seat, party))
    return [each for each in rows if not each.dead]


def one_of(seat: Seat, party: Party, character_id: int | None) -> list[Character]:
    """The member whom a cue is for, or nobody if it is for them all."""
    found = [each for each in living(seat, party) if each.pk == character_id]
    if character_id and not found:
        raise Refusal(f"The character that you chose is not with {party.in_a_sentence}.")
    return found


def markers(seat: Seat) -> list[Marker]:
    """Of every party that is in an adventure, or still has its ending on the table."""
    with untracked_reads():
        return shared(seat, Marker, lambda: _markers(seat))


def delve_of(seat: Seat, party: Party) -> Delve | None:
    marker = next((each for each in markers(seat) if each.party_number == party.number), None)
    return Delve(seat, party, marker) if marker else None


def under_way(seat: Seat, party: Party) -> Delve | None:
    delve = delve_of(seat, party)
    return delve if delve and delve.marker.inside else None


def must_be_under_way(seat: Seat, party: Party, moved: int | None = None) -> Delve:
    """`moved` is the marker's, as the page had it."""
    delve = under_way(seat, party)
    if delve is None:
        raise Refusal(f"That needs an adventure, and {party.in_a_sentence} is not in one.")
    if moved not in (None, delve.marker.moved):
        raise Refusal(f"{party} has moved since, so nothing was done.")
    delve.marker.mark_read()
    return delve


def is_delving(seat: Seat, party: Party) -> bool:
    return under_way(seat, party) is not None


@seated
def _markers(seat: Seat) -> QuerySet[Marker]:
    rows = Marker.objects.filter(campaign=seat.campaign).exclude(inside=False, ending="")
    return rows.select_related("run__adventure__picture")


@prepared
def _room(run_id: int, number: int) -> QuerySet[Room]:
    return Room.objects.filter(run=run_id, place=number).select_related("purse")


@prepared
def _found(run_id: int) -> QuerySet[Room, tuple[int, list[int]]]:
    return Room.objects.filter(run=run_id).values_list("place", "found")
