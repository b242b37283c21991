"""Undoing what a page does to text: its numbers and running heads, wrapped lines and broken words."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, product

from rules.adventures.stories.numbering import awaits_number
from rules.adventures.stories.turns import NOUN, turns_in
from rules.adventures.stories.writing import cleaned

LONGEST_HEAD = 80
# A longer line that ends in a small letter is taken for prose.
_MOST_PLAIN_WORDS = 5

_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_PAGE = re.compile(r"(?:page|p\.) ?\d{1,4}(?: ?(?:of|/) ?\d{1,4})?|[-–—~] ?\d{1,4} ?[-–—~]", re.IGNORECASE)
_FOLIO = re.compile(r"^(?:page )?(\d{1,4}) [-–—|•·]? ?|(?: [-–—|•·])? (?:page )?(\d{1,4})$", re.IGNORECASE)
_LONE = re.compile(r"[0-9]{1,4}")
_TURNS_NUMBER = re.compile(rf"{NOUN}?[0-9]{{1,4}}[A-Za-z]?(?:[.,;)]| [a-z])")
_BULLET = re.compile(r"[-•*–] |\d{1,2}(?:[-–]\d{1,2})?[.):] ")
_STOP = re.compile(r"[.!?…:][\"'”’)*]{0,3}$")
_PROSE = re.compile(
    rf"{_STOP.pattern}|[a-z]{{3}}[.!?] [A-Z]|,$|\b(?:the|an?|and|or|of|to|in|with|you|is|are)$"
)
_BROKEN = re.compile(r"([^\W\d_]{1,30})[-‐\xad]$")
_HYPHENED = re.compile(r"(?<![^\W\d_])[^\W\d_]++-[^\W\d_]++")
_KEEPS_HYPHEN = re.compile(r"half|self|well|ill|two|three|first|second|third|(?:twen|thir|for|fif|six)ty")


def lines_of(text: str) -> tuple[list[str], set[int]]:
    """With single spaces, and the positions of those at the top or the foot of a page."""
    lines: list[str] = []
    edges: set[int] = set()
    for page in text.translate(_LIGATURES).split("\f"):
        own = [" ".join(line.split()) for line in cleaned(page).strip("\n").split("\n")]
        filled = [len(lines) + at for at, line in enumerate(own) if line]
        edges.update(filled[:1] + filled[-1:] if "\f" in text else ())
        lines += own
    return lines, edges


def running_heads(lines: Sequence[str], edges: Collection[int], title: str) -> set[int]:
    """Those that show themselves: by their wording, by being the title, or by recurring with the pages."""
    found = {
        at for at, line in enumerate(lines) if _PAGE.fullmatch(line) and not awaits_number(lines[at - 1])
    }
    for words, places in _recurring(lines).items():
        pages = [int(it[1] or it[2]) for at in places if (it := _FOLIO.search(lines[at]))]
        paged = len(pages) > 2 and " " in words and _rise(pages)
        if words == title.casefold() or paged:
            found.update(places)
        elif len(at_edges := [at for at in places if at in edges]) > 1:
            found.update(at_edges)
    return found


def page_numbers(lines: Sequence[str], heads: Collection[int]) -> set[int]:
    """Lone numbers that head no paragraph and finish no sentence."""
    return {
        at
        for before, at, after in _lone_numbers(lines)
        if at not in heads
        and (before < 0 or not awaits_number(lines[before]) or _is_turns_own(lines[after], after, heads))
    }


def beside_page_numbers(lines: Sequence[str], heads: Collection[int]) -> set[int]:
    """Lines that recur only on one side of lone numbers that rise as pages do, and head no paragraphs."""
    lone, found = _lone_numbers(lines), set()
    sides = ({before: at for before, at, _ in lone}, {after: at for _, at, after in lone})
    for places, side in product(_recurring(lines).values(), sides):
        if places[1:] and all(at in side and at not in heads for at in places):
            doubtful = sum(side[at] in heads for at in places)
            words = lines[places[0]].split()
            is_title = not words[-1][0].islower()
            if len(words) > _MOST_PLAIN_WORDS and not is_title:
                continue
            if _rise([int(lines[side[at]]) for at in places]) and 2 * doubtful <= len(places) * is_title:
                found.update(places)
    return found


def hyphened_words(text: str) -> set[str]:
    return set(_HYPHENED.findall(text.lower()))


def unwrapped(lines: Iterable[str], width: int, hyphened: Collection[str]) -> list[str]:
    """A line each for what the writer began on a new one, with an empty line between paragraphs."""
    pieces: list[str] = []
    last, spaced = "", False
    for line in lines:
        if not line:
            spaced = True
            continue
        if last and (broken := _BROKEN.search(last[-32:])) and line[0].isalpha():
            word = f"{broken[1]}-{re.split(r'[^a-z]', line, maxsplit=1)[0]}".lower()
            keeps = word in hyphened or _KEEPS_HYPHEN.fullmatch(broken[1].lower()) or line[0].isupper()
            pieces[-1] = last if keeps else last[:-1]
        elif last:
            pieces.append(_between(last, line, spaced, width))
        pieces.append(line)
        last, spaced = line, False
    return "".join(pieces).replace("\xad", "").split("\n")


def _between(last: str, line: str, spaced: bool, width: int) -> str:
    stopped = bool(_STOP.search(last[-5:]))
    if awaits_number(last) or (not stopped and (line[0].islower() or _runs_into_sum(last, line))):
        return " "
    if spaced:
        return "\n\n"
    turns = turns_in(last[-80:])
    ends_in_turn = bool(turns) and not last[-80:][turns[-1].end :].strip(")")
    is_short = len(last) + len(line.partition(" ")[0]) < 0.7 * width
    listed = _BULLET.match(line) and (stopped or not line[0].isdigit())
    return "\n" if listed or ends_in_turn or is_short or (stopped and len(last) > 130) else " "


def _runs_into_sum(last: str, line: str) -> bool:
    return line[0].isdigit() and (last[-1].islower() or last[-1] == ",") and not _BULLET.match(line)


def _rise(pages: Sequence[int]) -> bool:
    """A head may stand on every other page."""
    return all(0 < later - earlier <= 2 for earlier, later in pairwise(pages))


def _lone_numbers(lines: Sequence[str]) -> list[tuple[int, int, int]]:
    """Each between the nearest lines with text, or -1."""
    filled = [at for at, line in enumerate(lines) if line]
    threes = zip([-1, *filled], filled, [*filled[1:], -1], strict=False)
    return [three for three in threes if _LONE.fullmatch(lines[three[1]])]


def _is_turns_own(line: str, at: int, heads: Collection[int]) -> bool:
    """Whether it opens with the number that a "turn to" at the foot of the last page was left without."""
    return at >= 0 and at not in heads and bool(_TURNS_NUMBER.match(line))


def _recurring(lines: Sequence[str]) -> dict[str, list[int]]:
    """Short lines that are no sentence, by their words without any page number."""
    found = defaultdict(list)
    for at, line in enumerate(lines):
        if 0 < len(line) <= LONGEST_HEAD and not (line[0].islower() or _PROSE.search(line) or turns_in(line)):
            words = _FOLIO.sub("", line, count=1).strip("#*_ ").casefold()
            if re.search(r"[^\W\d_]{3}", words) and words != "the end" and not awaits_number(words):
                found[words].append(at)
    return found
