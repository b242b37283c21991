"""Where a Twine link leads, whether it is written in brackets or as a macro."""

import re
from collections.abc import Callable
from itertools import islice

# A name may hold a pair of brackets, and SugarCube lets a setter follow.
LINK = (
    r"\[\[(?!\[)(?P<link>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){1,1000}+)\]"
    r"(?:\[(?P<setter>(?:[^\[\]\n]|\[[^\[\]\n]{0,200}+\]){0,1000}+)\])?\]"
)
_LINK = re.compile(LINK)
_STRING = r"""(?:"((?:\\.|[^"\\])*+)"|'((?:\\.|[^'\\])*+)')"""
_STRINGS = re.compile(rf"\s*+{_STRING}(?:[\s,]*+{_STRING})?\s*+")
_FIELD = re.compile(rf"(link to|label|reveal link|passage)\s*+:\s*+{_STRING}")
# As a target, the passage from which the reader came.
BACK = "previous()"
_BACKS = ("back", "return", "linkundo")
_JUMPS = ("goto", "redirect")
_LINKS = ("linkgoto", "linkrevealgoto", "clickgoto", "link", "button", "click", "choice")


def parted(link: str, is_passage: Callable[[str], bool] = lambda name: False) -> tuple[str, str]:
    """Its words and its target. As in Twine, the last -> counts, or else the first <-, or the last bar.

    A passage whose own name holds one of those signs is still found.
    """
    usual = _as_in_twine(link)
    others = (
        (link[it.end() :], link[: it.start()]) if it[0] == "<-" else (link[: it.start()], link[it.end() :])
        for it in islice(re.finditer(r"->|<-|\|", link), 8)
    )
    return next((each for each in ((link, link), usual, *others) if is_passage(each[1])), usual)


def _as_in_twine(link: str) -> tuple[str, str]:
    if "->" in link:
        words, _, target = link.rpartition("->")
    elif "<-" in link:
        target, _, words = link.partition("<-")
    else:
        words, _, target = link.rpartition("|")
    return words or target, target


def strings_in(arguments: str) -> list[str]:
    """One or two, if there is nothing else. Anything that would have to be worked out gives none."""
    found = _STRINGS.fullmatch(arguments)
    return [_unquoted(each) for each in found.groups() if each is not None] if found else []


def link_of_macro(name: str, arguments: str) -> tuple[str, str] | None:
    """The words and the target that a macro spells out. A jump has no words."""
    if name not in (*_JUMPS, *_LINKS, *_BACKS):
        return None
    if link := _LINK.fullmatch(arguments.strip()):
        words, target = parted(link["link"])
        return "" if name in _JUMPS else words, target
    strings = strings_in(re.sub(r"`?previous\(\)`?$", f'"{BACK}"', arguments.rstrip()))
    if name in _BACKS:
        return (strings[0], strings[1]) if strings[1:] else ("".join(strings), BACK)
    if name in _JUMPS:
        return ("", strings[0]) if strings else None
    if name == "choice":
        strings.reverse()
    return (strings[0], strings[-1]) if strings[1:] or (strings and name.endswith(("goto", "ice"))) else None


def link_of_insert(insert: str) -> tuple[str, str] | None:
    """Chapbook's `{link to: 'Cave', label: 'Go in'}`, `{back link}` and `{reveal link: …, passage: …}`."""
    fields = _fields(insert)
    if insert.strip().startswith("back link"):
        return fields.get("label", ""), BACK
    if "reveal link" in fields and "passage" in fields:
        return fields["reveal link"], fields["passage"]
    target = fields.get("link to")
    return (fields.get("label", target), target) if target else None


def embedded_by(insert: str) -> list[str]:
    found = re.fullmatch(r"\s*+embed passage(?: named)?\s*+:(.*)", insert)
    return strings_in(found[1])[:1] if found else []


def included_by(name: str, arguments: str) -> list[str]:
    if name not in ("include", "display"):
        return []
    link = _LINK.fullmatch(arguments.strip())
    return [parted(link["link"])[1]] if link else strings_in(arguments)[:1]


def _fields(insert: str) -> dict[str, str]:
    return {name: _unquoted(double or single) for name, double, single in _FIELD.findall(insert)}


def _unquoted(string: str) -> str:
    return re.sub(r"\\(.)", r"\1", string)
