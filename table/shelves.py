"""The kinds of entry that the homebrew hub offers. A new kind is one more line in `SHELVES`."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaign.access import Seat
from rules.tnt.entries import Entry
from rules.tnt.homebrew import tables


@dataclass(frozen=True)
class Shelf:
    """A kind with pages of its own names their `route`. For the others the hub draws the list and `form`."""

    key: str
    table: str
    title: str
    about: str
    game: str = "tnt"
    route: str = ""
    form: Any = None

    def holds(self, entry: Entry) -> bool:
        return self.form is None or isinstance(entry, self.form.schema)

    def entries(self, book: Any) -> list[Any]:
        """Those on offer, then the archived."""
        table = tables(book)[self.table]
        return [entry for entry in (*table, *table.archived) if self.holds(entry)]


SHELVES = [
    Shelf("gods", "gods", "Gods", "Whom people follow, and which miracles come cheap.", route="pantheon"),
    Shelf("orders", "orders", "Orders", "Schools of magic, with cheap and dear spells.", route="orders"),
    Shelf("monsters", "monsters", "Monsters", "The bestiary, which players never see.", route="bestiary"),
]


def shelves(seat: Seat) -> list[Shelf]:
    seat.must_be_gm()
    return [shelf for shelf in SHELVES if shelf.table in tables(seat.book)]


def shelf_at(seat: Seat, key: str) -> Shelf:
    for shelf in shelves(seat):
        if shelf.key == key and shelf.form:
            return shelf
    raise Http404
