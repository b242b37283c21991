"""A page's history as one person may know it."""

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile

from campaign.access import Seat
from rules.markdown import passages
from world import access
from world.models import Page, Revision

_WORD = re.compile(r"\w+|\W")
# Comparing takes time in the square of the number of pieces.
_MOST_PIECES = 1500
_MOST_REVEALS = 20


@dataclass(frozen=True)
class Version:
    """Numbered among those that this reader sees, so that no gap tells of another."""

    number: int
    revision: Revision


@dataclass(frozen=True)
class Reveal:
    """A revealed passage that still stands in its page."""

    version: int
    start: int
    end: int
    text: str


def versions(seat: Seat, page: Page) -> list[Version]:
    """A deleted version keeps its number, so that a click on a stale page cannot land on the next."""
    numbered = enumerate(access.revisions(seat, page), 1)
    return [Version(number, each) for number, each in numbered if not each.deleted]


def open_lines(body: str) -> Counter[str]:
    return Counter(filter(None, (line.strip() for line in passages.without(body).split("\n"))))


def takes_back(old: str, new: str) -> bool:
    """Whether players may have lost words: anything but moving lines, adding lines or adding at the end."""
    lost = open_lines(old) - open_lines(new)
    return bool(lost) and not passages.without(new).startswith(passages.without(old).rstrip())


def differs(old: Page | Revision, new: Page | Revision) -> bool:
    """Whether a player could tell them apart."""
    return (old.title, passages.without(old.body).split()) != (new.title, passages.without(new.body).split())


def reveals(page: Page) -> list[Reveal]:
    """The latest first. One that has moved is found only if its words stand in the open just once."""
    rows = page.revisions.exclude(revealed="").order_by("-pk").values_list("pk", "revealed", "revealed_at")
    found: dict[int, Reveal] = {}
    latest = list(rows[:_MOST_REVEALS])
    hidden = [at for each in passages.find(page.body) for at in (each.start, each.end)] if latest else []
    for pk, text, at in latest:
        every = (each.start() for each in re.finditer(re.escape(text), page.body))
        places = [at] if page.body.startswith(text, at) else list(every)
        # A text that begins with a passage of its own starts on that passage's first marker.
        leads = any(each.start == 0 for each in passages.find(text))
        places = [each for each in places if bisect_right(hidden, each - leads) % 2 == 0]
        if len(places) == 1 and passages.without(text).strip():
            found.setdefault(places[0], Reveal(pk, places[0], places[0] + len(text), text))
    return list(found.values())


def compare(old: str, new: str) -> list[tuple[str, str]]:
    """Both texts as one run of pieces, each marked "del", "ins" or ""."""
    first, second = old.splitlines(keepends=True), new.splitlines(keepends=True)
    head = _alike(first, second)
    tail = _alike(first[head:][::-1], second[head:][::-1])
    was, now = ("".join(lines[head : len(lines) - tail]) for lines in (first, second))
    pieces = [("", "".join(first[:head])), *_changes(was, now), ("", "".join(first[len(first) - tail :]))]
    return [piece for piece in pieces if piece[1]]


def _alike(first: list[str], second: list[str]) -> int:
    return sum(takewhile(bool, map(str.__eq__, first, second)))


def _changes(old: str, new: str) -> list[tuple[str, str]]:
    first, second = _WORD.findall(old), _WORD.findall(new)
    if max(len(first), len(second)) > _MOST_PIECES:
        first, second = old.splitlines(keepends=True), new.splitlines(keepends=True)
    if max(len(first), len(second)) > _MOST_PIECES:
        first, second = [old], [new]
    pieces = []
    for change, start, end, begins, ends in SequenceMatcher(None, first, second).get_opcodes():
        was, now = "".join(first[start:end]), "".join(second[begins:ends])
        pieces += [("", now)] if change == "equal" else [("del", was), ("ins", now)]
    return pieces
