"""The part of a text that a link's `#heading` or `#^block` names."""

import re
from textwrap import dedent

from rules.markdown import footnotes, passages
from rules.markdown.links import LINK, blank_code

_HEADING = re.compile(r"^[ ]{0,3}(?P<level>#{1,6})[ \t]+(?P<words>.*)", re.MULTILINE)
_ADDRESS = re.compile(r"\]\([^()\n]*\)")
_ITEM = re.compile(r"[ \t]*(?:[-*+]|[0-9]{1,9}[.)])[ \t]")


def bare(heading: str) -> str:
    """What is compared of a heading, so that neither case nor punctuation counts."""
    words = _ADDRESS.sub("", LINK.sub(lambda link: link["label"] or link["to"], heading))
    return "".join(filter(str.isalnum, words.casefold()))


def part(text: str, name: str, depth: int = 3) -> str | None:
    """With the text's footnotes. It never cuts a secret passage, and one found inside such stays secret."""
    if not name:
        return text
    hidden = passages.find(text)
    blanked = blank_code(passages.blanked(text, hidden))
    if span := _block(blanked, name[1:]) if name.startswith("^") else _section(blanked, name):
        start, end = span
        start = min([start, *(each.start for each in hidden if each.start < start < each.end)])
        end = max([end, *(each.end for each in hidden if each.start < end < each.end)])
        notes = (
            text[it.start : it.end] for it in footnotes.definitions(blanked) if not start <= it.start < end
        )
        secret = (each.text for each in hidden if each.footnote and not start <= each.start < end)
        section, foot = dedent(text[start:end]).strip(), "\n\n".join([*notes, *secret])
        return "\n\n".join([section, footnotes.taken_out(foot, footnotes.unused(section, foot))]).strip()
    inside = (
        part(each.text, name, depth - 1) for each in hidden if depth and not (each.cue or each.footnote)
    )
    return next((passages.marked(found) for found in inside if found), None)


def headings(text: str) -> list[str]:
    return [text[slice(*each.span("words"))].rstrip("# \t") for each in _HEADING.finditer(blank_code(text))]


def _section(text: str, name: str) -> tuple[int, int] | None:
    """`Inn#Cellar` is the cellar below the inn."""
    titles, at = list(_HEADING.finditer(text)), -1
    for wanted in map(bare, name.split("#")):
        found = (later for later in range(at + 1, len(titles)) if bare(titles[later]["words"]) == wanted)
        if (at := next(found, -1)) < 0:
            return None
    ends = (each.start() for each in titles[at + 1 :] if len(each["level"]) <= len(titles[at]["level"]))
    return titles[at].start(), next(ends, len(text))


def _block(text: str, name: str) -> tuple[int, int] | None:
    """An item of a list, or else the lines back to an empty one."""
    if not (mark := re.search(rf"(?<!\S)\^{re.escape(name)}[ \t]*$", text, re.MULTILINE | re.IGNORECASE)):
        return None
    lines = text[: mark.start()].rstrip().split("\n")
    alone, first = text[mark.start() - 1 : mark.start()] == "\n", len(lines) - 1
    while first and lines[first - 1].strip() and not _HEADING.match(lines[first - 1]):
        if not alone and _ITEM.match(lines[first]):
            break
        first -= 1
    return sum(len(line) + 1 for line in lines[:first]), mark.end()
