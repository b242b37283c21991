"""Keeping links true when places change their names."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from rules.adventures.cues import find_cues
from rules.adventures.values import Adventure
from rules.markdown.links import LINK

# What a link leads to now, given what it says.
Target = Callable[[str], str]

_EXIT_LEAD = re.compile(r"[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+")
_QUOTE = re.compile(r" {0,3}>")
_GO = re.compile(
    rf"(?is)(?P<lead>(?:[{{;]|\b(?:then|else|again)\b[:,]?)\s{{0,9}}go\b:?\s{{0,9}})"
    rf"(?:{LINK.pattern}|(?P<bare>[^\[\]{{}};\s][^\[\]{{}};]{{0,99}}?)(?=\s{{0,9}}(?:[;}}]|\belse\b)))"
)


def relinked(before: Adventure, after: Adventure) -> Adventure:
    """`after`, with each link leading to the place that it led to `before`."""

    @cache
    def target(typed: str) -> str:
        was = before.find(typed)
        now = after.by_number.get(was.number) if was else None
        return after.link_to(now) if now and after.find(typed) is not now else typed

    mended = partial(_mended, target)
    return replace(
        after,
        intro=mended(after.intro),
        places=tuple(replace(each, text=mended(each.text)) for each in after.places),
        tables=tuple(replace(each, text=mended(each.text)) for each in after.tables),
    )


def _mended(target: Target, text: str) -> str:
    """In a cue only `go` names a place. A page, a table or an encounter may share the name."""
    pieces, at = [], 0
    for cue in find_cues(text):
        pieces += [
            _links(target, text, at, cue.start),
            _GO.sub(partial(_go, target), text[cue.start : cue.end]),
        ]
        at = cue.end
    return "".join([*pieces, _links(target, text, at, len(text))])


def _links(target: Target, text: str, start: int, end: int) -> str:
    def link(found: re.Match[str]) -> str:
        to = target(found["to"])
        if found["label"] or to == found["to"]:
            return found[0].replace(found["to"], to, 1)
        # Players read an exit's words and quoted lines, and the new name may be one that they should not.
        at = start + found.start()
        line = text.rfind("\n", 0, at) + 1
        is_read = _EXIT_LEAD.fullmatch(text, line, at) or _QUOTE.match(text, line)
        return f"[[{to}|{found['to']}]]" if is_read else f"[[{to}]]"

    return LINK.sub(link, text[start:end])


def _go(target: Target, found: re.Match[str]) -> str:
    typed = found["to"] or found["bare"]
    if target(typed) == typed:
        return found[0]
    return f"{found['lead']}[[{target(typed)}{'|' + found['label'] if found['label'] else ''}]]"
