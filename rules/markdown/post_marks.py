"""What a post holds beside Markdown: links, rolls, pictures and mentions. None of them counts inside code."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from functools import lru_cache

Mark = re.Match[str]

ROLL = "/r "
_FENCED = r"^[ ]{0,3}(?P<fence>`{3,}+(?=[^`\n]*$)|~{3,}+)(?s:.*?)(?:^[ ]{0,3}(?P=fence)[`~]*[ \t]*$|\Z)"
_CODE = r"(?<!`)(?P<ticks>`++)(?:[^\n]|\n(?![ \t]*\n))*?(?<!`)(?P=ticks)(?!`)"
_MARKS = (
    r"!\[(?P<alt>[^\[\]\n]{0,300})\]\((?:https?://[^\s/()]{1,260})?"
    r"/campaigns/(?P<campaign>[0-9]{1,18})/pictures/(?P<picture>[0-9]{1,18})/(?:\?v=\w{1,64})?\)"
    r"|\[\[(?P<inside>[^\[\]\n]{1,700})\]\]"
    r"|(?<!\S)(?P<url>https?://[^\s<>\[\]`]{0,2000}[^\s<>\[\]`.,;:!?'\"”’*_~])"
)
_LETTER = "0-9A-Za-zÀ-ӿ"
_LINES = re.compile(rf"{_FENCED}|(?P<line>^.+)", re.MULTILINE)
_DICE = re.compile(
    r"(?:[^:]{1,80}:)?\s*+(?:\w++\s*+[-+*]\s*+|\(\s*+)*(?:\d*d[\d%]|\d+d(?:crit|\b)|save\s*+(?:[-+>]|$))",
    re.IGNORECASE,
)
_UNBRACKETED = str.maketrans("[]`\n", "()' ")


def replaced(text: str, new: Callable[[Mark], str], names: Collection[str] = ()) -> str:
    """Each mark has one of the groups `picture`, `inside`, `url` and `name`, which is among the `names`."""
    return _pattern(frozenset(names)).sub(lambda found: found[0] if found["skip"] else new(found), text)


def marks(text: str, names: Collection[str] = ()) -> Iterator[Mark]:
    return (found for found in _pattern(frozenset(names)).finditer(text) if not found["skip"])


def each_line(text: str, new: Callable[[str, bool], str]) -> str:
    """`new` is given each line outside fenced code, and whether it is the first."""
    return _LINES.sub(lambda found: new(found[0], not found.start()) if found["line"] else found[0], text)


def bracketed(words: str) -> str:
    return f"[[{words.translate(_UNBRACKETED)}]]"


def looks_like_dice(inside: str) -> bool:
    return bool(_DICE.match(unicodedata.normalize("NFKC", inside)))


def rolls_in(text: str) -> list[str]:
    """In a stored post, where every roll is written `[[/r …]]`."""
    return [mark[0] for mark in marks(text) if (mark["inside"] or "").startswith(ROLL)]


@lru_cache(maxsize=64)
def _pattern(names: frozenset[str]) -> re.Pattern[str]:
    longest_first = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    mention = rf"(?<![{_LETTER}/])[@＠](?P<name>(?i:{longest_first}))(?![{_LETTER}]|[._+-][{_LETTER}])"
    return re.compile(rf"(?P<skip>{_FENCED}|\\[^\w\s]|{_CODE})|{_MARKS}|{mention}", re.MULTILINE)
