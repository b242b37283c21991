"""The kinds of entry that the homebrew hub offers. Each game lists its own."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404

from campaign.access import Seat
from delvekeep.homebrew.wording import figures_of
from rules.tables import tables
from rules.tnt.entries import Entry


@dataclass(frozen=True)
class ListedEntry:
    entry: Entry
    printed: Entry | None
    hidden: bool

    @property
    def own(self) -> bool:
        return self.printed is None

    @property
    def adapted(self) -> bool:
        return self.printed not in (None, self.entry)

    @property
    def mark(self) -> str:
        return "hidden" if self.hidden else "homebrew" if self.own else "adapted" * self.adapted

    @property
    def figures(self) -> str:
        return figures_of(self.entry)


@dataclass(frozen=True)
class HomebrewKind:
    """A kind with pages of its own names their `route`. For the others the hub draws the list and `form`."""

    key: str
    table: str
    title: str
    about: str
    route: str = ""
    form: Any = None

    def holds(self, entry: Entry) -> bool:
        return self.form is None or isinstance(entry, self.form.schema)

    def rows(self, seat: Seat) -> list["ListedEntry"]:
        """The GM's own, then the printed ones on offer, then the hidden."""
        table, printed = tables(seat.book)[self.table], seat.game.printed_tables[self.table]
        rows = [
            ListedEntry(
                entry, next(filter(None, map(printed.find, (entry.name, *entry.aliases))), None), hidden
            )
            for hidden, entries in ((False, table), (True, table.archived))
            for entry in entries
            if self.holds(entry)
        ]
        return sorted(rows, key=lambda row: (row.hidden, not row.own))


def kinds_of(seat: Seat) -> list[HomebrewKind]:
    seat.must_be_gm()
    return list(seat.game.homebrew_kinds)


def kind_at(seat: Seat, key: str) -> HomebrewKind:
    for kind in kinds_of(seat):
        if kind.key == key and kind.form:
            return kind
    raise Http404
