"""Keeping links true when places change their names."""

import re
from dataclasses import replace

from rules.adventures.place_text import LINK
from rules.adventures.values import Adventure

_BULLET = re.compile(r"[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+")
_BARE_GO = re.compile(r"(?i)(\bgo )([^\[\]{};\n]{1,80}?)(?= *(?:[;}]|else\b))")


def relinked(before: Adventure, after: Adventure) -> Adventure:
    """`after`, with each link leading to the place that it led to `before`."""

    def target(typed: str) -> str:
        was = before.find(typed)
        now = after.by_number.get(was.number) if was else None
        return after.link_to(now) if now and after.find(typed) is not now else typed

    def link(found: re.Match[str]) -> str:
        to, text = target(found["to"]), found.string
        if found["label"] or to == found["to"]:
            return found[0].replace(found["to"], to, 1)
        # Players read an exit's words, and the new name may be one that they should not.
        lead = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        return f"[[{to}|{found['to']}]]" if _BULLET.fullmatch(lead) else f"[[{to}]]"

    def go(found: re.Match[str]) -> str:
        return found[0] if target(found[2]) == found[2] else f"{found[1]}[[{target(found[2])}]]"

    def mended(text: str) -> str:
        return _BARE_GO.sub(go, LINK.sub(link, text))

    places = tuple(replace(each, text=mended(each.text)) for each in after.places)
    return replace(
        after, places=places, tables=tuple(replace(it, text=mended(it.text)) for it in after.tables)
    )
