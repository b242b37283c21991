"""Which maps and pins a person may know of, and what of them reaches the page."""

from dataclasses import dataclass

from django.db.models import QuerySet

from campaign.access import Seat, one
from parties.access import parties
from parties.models import Party
from world.access import pages
from world.models import Map, Page, PartyMark, Pin


@dataclass(frozen=True)
class ShownPin:
    """`page` is None if the pin has no link, and also if the reader may not know of its page."""

    pk: int
    label: str
    x: float
    y: float
    secret: bool
    page: Page | None


def maps(seat: Seat) -> QuerySet[Map]:
    found = Map.objects.filter(campaign=seat.campaign).select_related("picture")
    return found if seat.is_gm else found.filter(secret=False)


def pins(seat: Seat) -> QuerySet[Pin]:
    found = Pin.objects.filter(campaign=seat.campaign).select_related("map")
    return found if seat.is_gm else found.filter(secret=False, map__secret=False)


def map_to_change(seat: Seat, map_id: int) -> Map:
    found = one(maps(seat), pk=map_id)
    seat.must_be_gm()
    return found


def pin_to_change(seat: Seat, pin_id: int) -> Pin:
    found = one(pins(seat), pk=pin_id)
    seat.must_be_gm()
    return found


def shown_pins(seat: Seat, chart: Map) -> list[ShownPin]:
    rows = pins(seat).filter(map=chart)
    known: dict[int | None, Page] = {
        page.pk: page for page in pages(seat).filter(pk__in=rows.values("page_id")).defer("body")
    }
    return [
        ShownPin(pin.pk, pin.label, pin.x, pin.y, pin.secret, known.get(pin.page_id))
        for pin in sorted(rows, key=lambda pin: pin.label.casefold())
    ]


def party_marks(seat: Seat, chart: Map) -> list[tuple[Party, PartyMark | None]]:
    marks = {mark.party_number: mark for mark in PartyMark.objects.filter(map=chart)}
    return [(party, marks.get(party.number)) for party in parties(seat)]
