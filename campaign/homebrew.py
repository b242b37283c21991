"""The Book as one campaign has changed it, built once for each edition of its homebrew.

An edition is a digest of the rows, kept on `Options`, which every page loads. A Book is cached under the
digest of the very rows that built it, so no undo, rollback or other process can make the cache wrong.
"""

import hashlib
import json
from typing import Any

from campaign.models import Homebrew, Options
from rules.tnt import Book, standard_book
from rules.tnt.homebrew import Amendment, amend, read_entry

MOST_CACHED = 256
_books: dict[str, Book] = {}


def book_of(options: Options) -> Book:
    if not options.edition:
        return standard_book()
    return _books.get(options.edition) or load(options.campaign_id)[1]


def load(campaign_id: int) -> tuple[str, Book]:
    """The edition and its Book. Plain values are read, so that using the Book blocks no undo."""
    stored = Homebrew.objects.filter(campaign_id=campaign_id)
    rows = list(stored.values_list("table", "name", "schema", "entry", "archived"))
    if not rows:
        return "", standard_book()
    edition = hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest()
    book = amend(standard_book(), [_amendment(*row) for row in rows])
    if len(_books) >= MOST_CACHED:
        _books.clear()
    _books[edition] = book
    return edition, book


def _amendment(table: str, name: str, schema: str, entry: dict[str, Any], archived: bool) -> Amendment:
    return Amendment(table, name, read_entry(table, schema, entry) if entry else None, archived)
