"""Finds the GM-only passages in a text: `:::secret like this :::`."""

import re
from dataclasses import dataclass

# Three colons before any word open a passage, so that a misspelt marker still hides.
MARKER = re.compile(
    r"(?P<opens>(?<!:)(?::{2,}[ \t]*secrets?\b|:secret\b|:{3,}[^\W\d_]+))|:{3,}", re.IGNORECASE
)
LINE_ENDS = re.compile(r"(?:[ \t]*\n)+")


@dataclass(frozen=True)
class Passage:
    """`start` and `end` take in the markers, and the space that would show where they had been."""

    start: int
    end: int
    text: str
    well_formed: bool = True


def find(text: str) -> list[Passage]:
    """An unclosed passage runs to the end. So does a stray closer's, from as far back as it could start."""
    found: list[Passage] = []
    depth = start = 0
    for marker in MARKER.finditer(text):
        if marker["opens"]:
            start = start if depth else marker.start()
            depth += 1
        elif depth == 0:
            start, depth = found[-1].end if found else 0, 1
            break
        elif (depth := depth - 1) == 0:
            found.append(Passage(start, _end(text, start, marker.end()), _inside(text[start : marker.end()])))
    if depth:
        found.append(Passage(start, len(text), _inside(text[start:]), well_formed=False))
    return found


def without(text: str) -> str:
    kept, at = [], 0
    for passage in find(text):
        kept.append(text[at : passage.start])
        at = passage.end
    return "".join(kept) + text[at:]


def opened(text: str, passage: Passage) -> str:
    """The text with this one passage made public."""
    marked = text[passage.start : passage.end]
    return text[: passage.start] + passage.text + marked[len(marked.rstrip()) :] + text[passage.end :]


def _inside(marked: str) -> str:
    while MARKER.search(marked):
        marked = MARKER.sub("", marked)
    return marked.strip()


def _end(text: str, start: int, end: int) -> int:
    before = text[max(start - 2, 0) : start]
    if before[-1:] in ("", "\n") and (ends := LINE_ENDS.match(text, end)):
        return ends.end() if before in ("", "\n\n") else text.index("\n", end) + 1
    return end + (before[-1:] in ("", " ", "\n") and text[end : end + 1] == " ")
