"""The marks that would be left with nothing in them if a stretch of Markdown were taken out."""

import re

_PAIRS = {"*": "*", "_": "_", "~": "~", "(": ")"}
_LINE_MARKS = re.compile(r"^[ \t]*(?:(?:[-*+]|[0-9]{1,3}[.)]|#{1,6})[ \t]+|>[ \t]*)+\Z", re.MULTILINE)
_LINE_END = re.compile(r"[ \t]*(?=\n|\Z)")
_OPENS = re.compile(r"(?<!\S)[*_~]{1,3}\Z")
_CLOSES = re.compile(r"[*_~]{1,3}(?![\w*~])")
_LONGEST_MARKS = 20


def widened(text: str, start: int, end: int, earliest: int, latest: int) -> tuple[int, int]:
    """With its emphasis, brackets, bullet or heading, and a space that would part a mark from its words."""
    while start > earliest and end < latest and _PAIRS.get(text[start - 1]) == text[end]:
        start, end = start - 1, end + 1
    near = max(start - _LONGEST_MARKS, earliest)
    if (rest := _LINE_END.match(text, end)) and (marks := _LINE_MARKS.search(text, near, start)):
        return marks.start(), min(rest.end(), latest)
    closes = text.startswith(tuple(".,;!?"), end) or _CLOSES.match(text, end)
    if closes and start > earliest and text[start - 1] == " ":
        return start - 1, end
    return start, end + bool(end < latest and text[end] == " " and _OPENS.search(text, near, start))
