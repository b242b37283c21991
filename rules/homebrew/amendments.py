"""A campaign's own entries, laid over any table of the Book."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from rules.errors import RuleError
from rules.names import name_key, quoted
from rules.tables import Entry, Table, adapter_for, check_entries, tables
from rules.tnt.entries import Order
from rules.tnt.sets import PIECES

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

AnyBook = TypeVar("AnyBook", bound="DataclassInstance")


@dataclass(frozen=True)
class Amendment:
    """`name` is the entry's first name. If a printed entry has it, this adapts or archives that one."""

    table: str
    name: str
    # None leaves the printed entry as it is.
    entry: Entry | None = None
    archived: bool = False


def schemas(printed: object, table: str) -> dict[str, type[Entry]]:
    """The kinds of entry that a table of the printed Book holds, by name."""
    if table not in tables(printed):
        raise RuleError(f"This game has no table called {quoted(table)}.")
    return _kinds(tables(printed)[table])


@cache
def _kinds(table: Table[Any]) -> dict[str, type[Entry]]:
    # Orders are the one table of which nothing is printed.
    return {type(entry).__name__: type(entry) for entry in table} or {"Order": Order}


def read_entry(printed: object, table: str, schema: str, values: Mapping[str, Any]) -> Entry:
    if schema not in (kinds := schemas(printed, table)):
        raise RuleError(f"The table of {table} holds no {quoted(schema)}.")
    return check_entries(kinds[schema], [values])[0]


def write_entry(entry: Entry) -> dict[str, Any]:
    return dict(adapter_for(type(entry)).dump_python(entry, mode="json"))


def succeeding(old: Entry, new: Entry) -> Entry:
    """`new`, answering to every name that `old` did, so that no sheet or file loses it."""
    names = dict.fromkeys((*old.aliases, *new.aliases, old.name))
    return replace(new, aliases=tuple(name for name in names if name != new.name))


def answers_to(entry: Entry, name: str) -> bool:
    return name_key(name) in map(name_key, (entry.name, *entry.aliases))


def amend(book: AnyBook, amendments: Iterable[Amendment]) -> AnyBook:
    """Untouched tables are shared with `book`. An adapted entry keeps its place, and new ones follow."""
    by_table: dict[str, list[Amendment]] = {}
    for amendment in amendments:
        if amendment.table in tables(book):
            by_table.setdefault(amendment.table, []).append(amendment)
    changed: dict[str, Any] = {name: _amended(tables(book)[name], own) for name, own in by_table.items()}
    return replace(book, **changed)


def _amended(table: Table[Entry], amendments: list[Amendment]) -> Table[Entry]:
    entries = {entry.name: entry for entry in table}
    # The rules do not print a set's pieces, so a GM may have given that name to an entry of their own.
    for piece in PIECES:
        if any(each.entry and each.name != piece and answers_to(each.entry, piece) for each in amendments):
            entries.pop(piece, None)
    entries |= {each.name: each.entry for each in amendments if each.entry}
    archived = [entries.pop(each.name) for each in amendments if each.archived and each.name in entries]
    return Table(table.what, entries.values(), archived)
