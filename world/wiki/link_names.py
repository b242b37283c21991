"""Links as their writer types them, by name, and as they are stored, by key."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import replace

from rules.markdown import passages
from world.wiki.directory import Directory
from world.wiki.links import LINK, UNNAMED, Address, folded, written


def spelled(directory: Directory, text: str) -> str:
    """A link to what this person may not know is only a number, which they can move or delete."""
    names = (name for name, _ in _spellings(directory, text))
    return LINK.sub(lambda _: next(names), text)


def keyed(directory: Directory, typed: str, earlier: str, private: bool = False) -> str:
    """The reverse of `spelled`. A link that was in the `earlier` text is stored as it was then."""
    kept: dict[str, deque[str]] = defaultdict(deque)
    for name, source in _spellings(directory, earlier):
        kept[name].append(source)

    def key(link: re.Match[str]) -> str:
        if sources := kept.get(link[0]):
            return sources.popleft() if len(sources) > 1 or not _own(directory, link) else sources.pop()
        return _new(directory, link, private)

    return LINK.sub(key, typed)


def worded(directory: Directory, text: str) -> str:
    """With each link as the words that this person reads."""
    return LINK.sub(lambda link: link["label"] or directory.follow(Address.of(link["to"])).words, text)


def _own(directory: Directory, link: re.Match[str]) -> bool:
    """Whether a second copy of this link is a player's own words, and not to be withdrawn with the first."""
    return not (directory.seat.is_gm or link["to"].startswith(UNNAMED))


def _spellings(directory: Directory, text: str) -> Iterator[tuple[str, str]]:
    unknown = 0
    for link in LINK.finditer(text):
        address = Address.of(link["to"])
        lead = directory.follow(address)
        heading = f"#{lead.heading}" if lead.heading else ""
        if not address.key and (directory.seat.is_gm or not address.by_gm):
            to = address.words
        elif lead.target:
            to = directory.spelling(lead.target, lead.name) + heading
        elif lead.name or heading:
            to = lead.name + heading
        else:
            unknown += 1
            to = f"{UNNAMED}{unknown}"
        yield written(to, link["label"]), link[0]


def _new(directory: Directory, link: re.Match[str], private: bool) -> str:
    if passages.ANY_SIGN.search(link["to"]):
        # A key would lose the marker, and with it the start or end of a passage.
        return link[0]
    typed, is_gm = Address.of(link["to"].strip()), directory.seat.is_gm
    lead = directory.follow(typed)
    if lead.target is None or typed.key:
        return written(replace(typed, by_gm=is_gm and not private), link["label"])
    address, label = Address(lead.target.key, heading=lead.heading), link["label"]
    by_alias = folded(lead.name) != folded(lead.target.name)
    if lead.target.what in ("god", "monster"):
        address = Address(lead.target.key)
    elif not is_gm and (lead.target.public or private):
        address = replace(address, words=lead.name.replace("#", " ")[:120])
        label = label or (lead.name if by_alias else "")
    elif by_alias:
        address = replace(address, alias=lead.name.replace("#", " ")[:120])
    return written(address, label)
