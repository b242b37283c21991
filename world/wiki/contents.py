"""A page's table of contents. It is read from the drawn page, so it holds only what that reader sees."""

import re
from dataclasses import dataclass
from html import unescape

FEWEST = 3
_HEADING = re.compile('<h([1-6]) id="(part-[^"]*)" data-words="([^"]*)"( data-secret)?>')


@dataclass(frozen=True)
class Entry:
    anchor: str
    words: str
    # From 0, with no level skipped.
    depth: int
    secret: bool


def contents(html: str) -> list[Entry]:
    entries, above = [], list[str]()
    for level, anchor, words, secret in _HEADING.findall(html):
        above = [each for each in above if each < level]
        entries.append(Entry(anchor, unescape(words), len(above), bool(secret)))
        above.append(level)
    return entries if len(entries) >= FEWEST else []
