"""The Book as one campaign has changed it, built once for each edition of its homebrew.

An edition is a digest of the rows, kept on `Options`, which every page loads. A Book is cached under the
digest of the very rows that built it, so no undo, rollback or other process can make the cache wrong.
"""

import hashlib
import json
from dataclasses import fields
from typing import Any

from campaign.models import Homebrew, Options
from rules import pool
from rules.homebrew.amendments import Amendment, amend, read_entry
from rules.tnt import Book, standard_book

MOST_CACHED = 256
_books: dict[str, Book] = {}
_pool_books: dict[str, pool.Book] = {}


def book_of(options: Options) -> Book:
    if not options.edition:
        return standard_book()
    return _books.get(options.edition) or load(options.campaign_id)[1]


def pool_book_of(options: Options) -> pool.Book:
    if not options.edition:
        return pool.standard_book()
    if book := _pool_books.get(options.edition):
        return book
    edition, amendments = _read(options.campaign_id)
    if len(_pool_books) >= MOST_CACHED:
        _pool_books.clear()
    book = _pool_books[edition] = amend(pool.standard_book(), amendments)
    return book


def switches(kind: type[Any], options: Options) -> dict[str, Any]:
    """Those of the campaign's house rules that belong to one game's `HouseRules`."""
    known = {field.name for field in fields(kind)}
    return {name: value for name, value in options.house_rules.items() if name in known}


def load(campaign_id: int) -> tuple[str, Book]:
    """The edition and its Book."""
    edition, amendments = _read(campaign_id)
    if not edition:
        return "", standard_book()
    book = amend(standard_book(), amendments)
    if len(_books) >= MOST_CACHED:
        _books.clear()
    _books[edition] = book
    return edition, book


def edition_of(campaign_id: int) -> str:
    """Without building the Book, which the next page does outside the write lock."""
    return _digest(_rows(campaign_id))


def _read(campaign_id: int) -> tuple[str, list[Amendment]]:
    rows = _rows(campaign_id)
    return _digest(rows), [_amendment(*row) for row in rows]


def _rows(campaign_id: int) -> list[tuple[Any, ...]]:
    """Plain values are read, so that using the Book blocks no undo."""
    stored = Homebrew.objects.filter(campaign_id=campaign_id)
    return list(stored.values_list("table", "name", "schema", "entry", "archived"))


def _digest(rows: list[tuple[Any, ...]]) -> str:
    return hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest() if rows else ""


def _amendment(table: str, name: str, schema: str, entry: dict[str, Any], archived: bool) -> Amendment:
    return Amendment(table, name, read_entry(table, schema, entry) if entry else None, archived)
