"""The shape of a table in the reference."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from django.utils.text import slugify

from rules.tables import Entry, Table

E = TypeVar("E", bound=Entry)


@dataclass(frozen=True)
class Row:
    name: str
    cells: tuple[object, ...]
    note: str = ""
    # "homebrew" or "adapted", if the campaign made or changed the entry.
    mark: str = ""

    @property
    def anchor(self) -> str:
        return slugify(self.name, allow_unicode=True)


@dataclass(frozen=True)
class Chart:
    title: str
    # The first heads the names.
    columns: tuple[str, ...]
    rows: list[Row]

    @property
    def anchor(self) -> str:
        return slugify(self.title)


def entry_row(entry: E, printed: Table[E], *cells: object, note: str | None = None) -> Row:
    original = next(filter(None, map(printed.find, (entry.name, *entry.aliases))), None)
    mark = "homebrew" if original is None else "" if original == entry else "adapted"
    return Row(entry.name, cells, entry.description if note is None else note, mark)


def listed(names: Iterable[str], between: str = ", ") -> str:
    return between.join(names) or "–"
