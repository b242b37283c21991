"""A campaign's own entries, laid over any table of the Book."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, TypeVar

from rules import pool
from rules.errors import RuleError
from rules.names import name_key, quoted
from rules.tables import adapter_for
from rules.tnt.book import Book, Table, check_entries, standard_book
from rules.tnt.entries import Entry, Order
from rules.tnt.sets import PIECES

AnyBook = TypeVar("AnyBook", Book, pool.Book)


@dataclass(frozen=True)
class Amendment:
    """`name` is the entry's first name. If a printed entry has it, this adapts or archives that one."""

    table: str
    name: str
    # None leaves the printed entry as it is.
    entry: Entry | None = None
    archived: bool = False


def tables(book: Book | pool.Book) -> dict[str, Table[Any]]:
    return {name: table for name, table in vars(book).items() if isinstance(table, Table)}


def printed_tables() -> dict[str, Table[Any]]:
    """Both games' tables, whose names differ."""
    return tables(standard_book()) | tables(pool.standard_book())


@cache
def schemas(table: str) -> dict[str, type[Entry]]:
    """The kinds of entry that a table holds, by name."""
    printed = printed_tables().get(table)
    if printed is None:
        raise RuleError(f"The rules have no table called {quoted(table)}.")
    kinds = [Order] if table == "orders" else [type(entry) for entry in printed]
    return {kind.__name__: kind for kind in kinds}


def read_entry(table: str, schema: str, values: Mapping[str, Any]) -> Entry:
    if schema not in schemas(table):
        raise RuleError(f"The table of {table} holds no {quoted(schema)}.")
    return check_entries(schemas(table)[schema], [values])[0]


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
