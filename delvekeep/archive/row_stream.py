"""`campaign.json` as a stream of rows, so that only one of them is in memory at a time."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import ijson

from delvekeep.archive.container import CONTENT, BadArchive
from delvekeep.archive.tables import EXPORTED
from plumbing.zips import MEGABYTE

# The longest text that the site takes is under 3 MB.
MOST_TEXT_MB = 16
# The largest log entry that any release wrote, 31 MB of dice, takes half of this.
MOST_ROW_MB = 600
# Roughly what Python takes for a list or an object, and for a text beyond its characters.
_HOLDER, _TEXT = 100, 50
_DEEPEST = 30
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
HEAD = "campaign"
Tokens = Iterator[tuple[str, Any]]


def parts(chunks: Iterator[bytes], progress: Callable[[int], object]) -> Iterator[tuple[str, Any]]:
    """The campaign's own columns under `HEAD`, and each row under its table. `progress` hears bytes."""
    tokens, seen = _tokens(chunks, progress), set()
    for key in _keys(tokens):
        seen.add(key)
        if key == "tables":
            yield from _rows(tokens)
        elif (value := _value(tokens, *next(tokens))) is not None and key == HEAD:
            yield HEAD, value
    # Reading to the end finds whatever follows the last brace.
    if next(tokens, None) or "tables" not in seen:
        _no_campaign()


def _rows(tokens: Tokens) -> Iterator[tuple[str, Any]]:
    for table in _keys(tokens):
        if table not in EXPORTED:
            raise BadArchive(f"The archive is too new: this site knows no table {table[:40]!r}.")
        if next(tokens)[0] != "start_array":
            raise BadArchive(f"The table {table} must be a list of rows, each with an id.")
        while (token := next(tokens))[0] != "end_array":
            yield table, _value(tokens, *token)


def _keys(tokens: Tokens) -> Iterator[str]:
    if next(tokens)[0] != "start_map":
        _no_campaign()
    seen: set[str] = set()
    while (token := next(tokens))[0] == "map_key":
        if token[1] in seen or len(seen) > 1000:
            _unreadable("it repeats a key, or has too many")
        seen.add(token[1])
        yield token[1]


def _value(tokens: Tokens, kind: str, value: Any) -> Any:
    """The value that begins with this token, if the database can store it and memory can hold it."""
    builder, depth, room = ijson.ObjectBuilder(), 0, MOST_ROW_MB * MEGABYTE
    while True:
        room -= 8
        if kind == "number":
            if not -(2**63) < value < 2**63:
                _unreadable("it holds a number that is too large")
        elif kind in ("start_array", "start_map"):
            depth, room = depth + 1, room - _HOLDER
            if depth > _DEEPEST:
                _unreadable("it is nested too deeply")
        elif kind in ("end_array", "end_map"):
            depth -= 1
        elif kind in ("string", "map_key"):
            room -= _TEXT + len(value)
            if _UNSTORABLE.search(value):
                _unreadable("it holds a character that no text may hold")
        if room < 0:
            _unreadable(f"one row would take over {MOST_ROW_MB} MB of memory")
        builder.event(kind, value)
        if not depth:
            return builder.value
        kind, value = next(tokens)


def _tokens(chunks: Iterator[bytes], progress: Callable[[int], object]) -> Tokens:
    found = ijson.sendable_list()
    parser, done, unbroken = ijson.basic_parse_coro(found, use_float=True), 0, 0
    for chunk in chunks:
        with _as_json():
            parser.send(chunk)
        done, unbroken = done + len(chunk), 0 if found else unbroken + len(chunk)
        if unbroken > MOST_TEXT_MB * MEGABYTE:
            _unreadable(f"it holds a value of over {MOST_TEXT_MB} MB")
        yield from found
        found.clear()
        progress(done)
    with _as_json():
        parser.close()
    yield from found


@contextmanager
def _as_json() -> Iterator[None]:
    try:
        yield
    except (ijson.JSONError, ValueError):
        _unreadable("it is not valid JSON")


def _no_campaign() -> NoReturn:
    raise BadArchive("The archive holds no campaign.")


def _unreadable(why: str) -> NoReturn:
    raise BadArchive(f"{CONTENT} cannot be read: {why}.") from None
