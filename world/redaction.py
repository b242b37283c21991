"""A stored text as one person may read it, and how their edit is stored without losing what was kept back."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import accumulate

from world import passages
from world.links import KEY, LINK, Directory, written

WORD = re.compile(r"\w+|\W")
# Comparing word by word takes time in the square of the length.
MOST_WORDS = 1500


@dataclass(frozen=True)
class Withheld:
    """A secret passage or a link, and where in the reader's text it belongs."""

    at: int
    source: str
    block: bool = False
    # A link's own wording, which the reader gets as plain text.
    label: str = ""


@dataclass
class Reading:
    text: str = ""
    withheld: list[Withheld] = field(default_factory=list)


def read(directory: Directory, body: str) -> Reading:
    reading, at = Reading(), 0
    for passage in [] if directory.seat.is_gm else passages.find(body):
        _add(reading, directory, body[at : passage.start])
        source = (
            body[passage.start : passage.end] if passage.well_formed else f":::secret\n{passage.text}\n:::"
        )
        block = reading.text[-1:] in ("", "\n") and (source.endswith("\n") or passage.end == len(body))
        reading.withheld.append(Withheld(len(reading.text), source, block))
        at = passage.end
    _add(reading, directory, body[at:])
    return reading


def _add(reading: Reading, directory: Directory, text: str) -> None:
    at = 0
    for link in LINK.finditer(text):
        reading.text += text[at : link.start()]
        at, to, label = link.end(), link["to"], link["label"] or ""
        if directory.hides(to):
            gap = not label and reading.text[-1:] in ("", " ", "\n") and text[at : at + 1] == " "
            at += gap
            reading.withheld.append(Withheld(len(reading.text), link[0] + " " * gap, label=label))
            reading.text += label
        else:
            target = directory.find(to)
            reading.text += written(
                directory.spelling(target) if target else to.removeprefix("wanted:"), label
            )
    reading.text += text[at:]


def stored(directory: Directory, body: str, typed: str) -> str:
    """What `body` becomes when its reader saves `typed`."""
    before = read(directory, body)
    if typed == before.text.strip():
        return body
    merged = _put_back(before, typed) if before.withheld else typed
    if not directory.seat.is_gm and _secrets(merged) != _secrets(body):
        # The new words ran into a marker. At the foot of the page nothing can.
        merged = "\n\n".join([typed, *(each.source for each in before.withheld)])
    return _keyed(directory, merged, body).strip()


def _secrets(text: str) -> list[str]:
    return [passage.text for passage in passages.find(text)]


def _keyed(directory: Directory, text: str, earlier: str) -> str:
    # A player's link to an unwritten page stays in view when a GM saves the page.
    in_view = {link["to"] for link in LINK.finditer(passages.without(earlier))}

    def keyed(link: re.Match[str]) -> str:
        to = link["to"].strip()
        if target := directory.find(to):
            to = target.key
        elif directory.seat.is_gm and not KEY.fullmatch(to) and to not in in_view:
            to = f"wanted:{to}"
        return written(to, link["label"])

    return LINK.sub(keyed, text)


def _put_back(before: Reading, typed: str) -> str:
    places = _moved(before.text, typed, [each.at for each in before.withheld])
    links = [link.span() for link in LINK.finditer(typed)]
    merged, done = "", 0
    for each, place in zip(before.withheld, places, strict=True):
        at = max(done, next((end for start, end in links if start < place < end), place))
        if each.block and at and typed[at - 1] != "\n":
            at = paragraph + 2 if (paragraph := typed.find("\n\n", at)) >= 0 else len(typed)
        merged += typed[done:at]
        done, source = at, each.source
        if each.label and typed.startswith(each.label, at):
            done += len(each.label)
        elif each.label:
            source = source.partition("|")[0] + "]]"
        elif each.block:
            merged += "" if merged[-1:] in ("", "\n") else "\n\n"
            source += "" if source.endswith("\n") else "\n\n"
        elif source.endswith(":") and typed[at : at + 1].isalpha():
            source += " "
        merged += source
    return merged + typed[done:]


def _moved(old: str, new: str, places: list[int]) -> list[int]:
    """Where each place in `old` is found in `new`."""
    first, second = WORD.findall(old), WORD.findall(new)
    if max(len(first), len(second)) > MOST_WORDS:
        first, second = old.splitlines(keepends=True), new.splitlines(keepends=True)
    was, now = ([0, *accumulate(map(len, pieces))] for pieces in (first, second))
    blocks = SequenceMatcher(None, first, second).get_matching_blocks()
    ends = [was[block.a + block.size] for block in blocks]
    moved = []
    for place in places:
        index = bisect_left(ends, place)
        block = blocks[index]
        if place >= was[block.a]:
            moved.append(now[block.b] + place - was[block.a])
        else:
            # In a stretch that was rewritten: as far in as before, at the end of a word.
            last = blocks[index - 1]
            start, begins = (was[last.a + last.size], now[last.b + last.size]) if index else (0, 0)
            guess = min(begins + place - start, now[block.b])
            space = new.find(" ", max(guess - 1, 0), now[block.b])
            moved.append(0 if place == 0 else space + 1 if space >= 0 else now[block.b])
    return moved
