"""Links as their writer types them, by name, and as they are stored, by key."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.markdown import passages
from rules.markdown.links import LINK, LINK_OR_EMBED, in_code
from world.wiki.cue_links import kinds_wanted
from world.wiki.directory import Directory
from world.wiki.links import FURTHER, UNNAMED, Address, folded, written
from world.wiki.targets import Target

# For a link in a cue, the kinds of thing that its step takes.
Kinds = tuple[str, ...] | None


def spelled(directory: Directory, text: str) -> str:
    """A link to what this person may not know is only a number, which they can move or delete."""
    names = (name for name, _, _ in _spellings(directory, text))
    return LINK.sub(lambda _: next(names), text)


def keyed(directory: Directory, typed: str, earlier: str, private: bool = False) -> str:
    """The reverse of `spelled`. A link that was in the `earlier` text is stored as it was then."""
    kept: dict[tuple[str, Kinds], deque[str]] = defaultdict(deque)
    code = in_code(earlier)
    for link, (name, source, kinds) in zip(
        LINK.finditer(earlier), _spellings(directory, earlier), strict=True
    ):
        if not (link.start() in code and _is_plain(link)):
            kept[name, kinds].append(source)
    wanted = _wanted(directory, typed)
    directory.expect(typed)
    code = in_code(typed)

    def key(link: re.Match[str]) -> str:
        kinds = wanted.get(link.start())
        sources = kept.get((link[0], kinds))
        if link.start() in code and not link["to"].startswith(UNNAMED) and _is_plain(link):
            return link[0]
        if kinds is not None:
            return sources[0] if sources and sources[0] != link[0] else _in_cue(directory, link, kinds)
        if sources:
            return sources.popleft() if len(sources) > 1 or not _own(directory, link) else sources.pop()
        return _new(directory, link, private)

    return LINK.sub(key, typed)


def worded(directory: Directory, text: str) -> str:
    """With each link as the words that this person reads."""
    directory.expect(text)
    return LINK_OR_EMBED.sub(
        lambda link: link["label"] or directory.follow(Address.of(link["to"])).words, text
    )


def for_pressing(directory: Directory, cue: str) -> str:
    """A stored cue, with its links as its steps read them: by key for `reveal`, and otherwise by name."""
    wanted = kinds_wanted(cue)

    def named(link: re.Match[str]) -> str:
        address = Address.of(link["to"])
        lead = directory.follow(address) if address.key else None
        name = _bare(lead.words) if lead else address.words
        if lead and lead.target and "page" in wanted.get(link.start(), ()) and not lead.target.gone:
            return written(lead.target.key, link["label"] or name)
        return written(name, link["label"])

    return LINK.sub(named, cue)


def _is_plain(link: re.Match[str]) -> bool:
    """Whether it is stored as mere words, which in code stay as they were typed."""
    address = Address.of(link["to"])
    return not (address.key or address.by_gm)


def _wanted(directory: Directory, text: str) -> dict[int, tuple[str, ...]]:
    return kinds_wanted(text) if directory.seat.is_gm else {}


def _bare(name: str) -> str:
    return re.sub(r"[\[\]{}|]", " ", name)


def _address(target: Target) -> Address:
    if target.kind not in FURTHER or target.kind == "item" or passages.ANY_SIGN.search(target.name):
        return Address(target.key)
    return Address(target.key, alias=re.sub(r"[#\\]", " ", _bare(target.name)))


def _in_cue(directory: Directory, link: re.Match[str], kinds: Sequence[str]) -> str:
    target = directory.named(link["to"], kinds)
    return written(_address(target), link["label"]) if target else link[0]


def _own(directory: Directory, link: re.Match[str]) -> bool:
    """Whether a second copy of this link is a player's own words, and not to be withdrawn with the first."""
    return not (directory.seat.is_gm or link["to"].startswith(UNNAMED))


def _spellings(directory: Directory, text: str) -> Iterator[tuple[str, str, Kinds]]:
    unknown, wanted = 0, _wanted(directory, text)
    directory.expect(text)
    leads = [(link, directory.follow(Address.of(link["to"]))) for link in LINK.finditer(text)]
    directory.expect_to_spell(lead.target for _, lead in leads)
    code = in_code(text)
    for link, lead in leads:
        address, kinds = Address.of(link["to"]), wanted.get(link.start())
        heading = f"#{lead.heading}" if lead.heading else ""
        if not address.key and (directory.seat.is_gm or not address.by_gm):
            to = address.words
        elif lead.target:
            to = directory.spelling(lead.target, lead.name, kinds or ()) + heading
        elif lead.name or heading:
            to = lead.name + heading
        else:
            unknown += 1
            to = f"{UNNAMED}{unknown}"
        as_typed = link.start() in code and _is_plain(link)
        yield link[0] if as_typed else written(to, link["label"]), link[0], kinds


def _new(directory: Directory, link: re.Match[str], private: bool) -> str:
    if passages.ANY_SIGN.search(link["to"]):
        # A key would lose the marker, and with it the start or end of a passage.
        return link[0]
    typed, is_gm = Address.of(link["to"].strip()), directory.seat.is_gm
    lead = directory.follow(typed, afresh=True)
    if is_gm and lead.target and lead.target.kind in FURTHER:
        return written(_address(lead.target), link["label"])
    if lead.target is None or typed.key:
        return written(replace(typed, by_gm=is_gm and not private), link["label"])
    address, label = Address(lead.target.key, heading=lead.heading), link["label"]
    by_alias = folded(lead.name) != folded(lead.target.name)
    if lead.target.what in ("god", "monster", "item"):
        address = Address(lead.target.key)
    elif not is_gm and (lead.target.public or private):
        address = replace(address, words=lead.name.replace("#", " ")[:120])
        label = label or (lead.name if by_alias else "")
    elif by_alias:
        address = replace(address, alias=lead.name.replace("#", " ")[:120])
    return written(address, label)
