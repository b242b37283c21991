"""The Book as one campaign has changed it, built once for each edition of its homebrew.

An edition is a digest of the rows, kept on `Options`, which every page loads. A Book is cached under the
digest of the very rows that built it, so no undo, rollback or other process can make the cache wrong.
"""

import hashlib
import json
from dataclasses import replace
from functools import partial
from typing import Any

from campaign.games import Game
from campaign.models import Campaign, Homebrew
from rules.homebrew.amendments import Amendment, amend, read_entry

MOST_CACHED = 256
_books: dict[tuple[str, str], Any] = {}


def book_of(campaign: Campaign) -> Any:
    """With those of the campaign's house rules that the game has."""
    game, options = campaign.game, campaign.options
    book = game.printed_book()
    if options.edition:
        book = _books.get((game.key, options.edition)) or load(game, options.campaign_id)[1]
    house = {name: value for name, value in options.house_rules.items() if name in vars(book.house)}
    return replace(book, house=replace(book.house, **house))


def load(game: Game, campaign_id: int) -> tuple[str, Any]:
    """The edition and its Book."""
    rows = _rows(campaign_id)
    edition, book = _digest(rows), amend(game.printed_book(), _amendments(game, rows))
    if len(_books) >= MOST_CACHED:
        _books.clear()
    _books[game.key, edition] = book
    return edition, book


def amendments(game: Game, campaign_id: int) -> list[Amendment]:
    return _amendments(game, _rows(campaign_id))


def _amendments(game: Game, rows: list[tuple[Any, ...]]) -> list[Amendment]:
    read = partial(read_entry, game.printed_book())
    return [
        Amendment(table, name, read(table, schema, entry) if entry else None, archived)
        for table, name, schema, entry, archived in rows
    ]


def edition_of(campaign_id: int) -> str:
    """Without building the Book, which the next page does outside the write lock."""
    return _digest(_rows(campaign_id))


def _rows(campaign_id: int) -> list[tuple[Any, ...]]:
    """Plain values are read, so that using the Book blocks no undo."""
    stored = Homebrew.objects.filter(campaign_id=campaign_id)
    return list(stored.values_list("table", "name", "schema", "entry", "archived"))


def _digest(rows: list[tuple[Any, ...]]) -> str:
    return hashlib.sha256(json.dumps(rows, sort_keys=True).encode()).hexdigest() if rows else ""
