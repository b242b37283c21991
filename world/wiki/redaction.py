"""A stored text without what one person may not know, and how their edit is stored without losing that.

A secret stays where it is if nothing was changed above it or on its line, since it may be revealed, and a
changed name or heading would make it say something else. A cue or a link also follows its words through an
edit. All else is set aside at the foot of the page, with the words that it followed.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from rules.markdown import passages
from rules.markdown.links import LINK, LINK_OR_EMBED
from rules.markdown.passages import ASIDE
from world.wiki.alignment import Alignment
from world.wiki.directory import Directory
from world.wiki.links import Address, own_words

_QUOTED = 80


@dataclass(frozen=True, eq=False)
class Withheld:
    """A secret passage or a link, and where in the open text it belongs."""

    at: int
    source: str
    # Without its markers.
    secret: str
    # A link's label, which stands in the open text as plain words.
    label: str = ""
    # False for a passage that runs to the end, and so would swallow whatever was added.
    closed: bool = True
    cue: bool = False
    # Of a page that the reader may not know. It leaves nothing in the open text, yet is no passage.
    embed: bool = False


@dataclass(frozen=True)
class Reading:
    """The links in `text` are still by key."""

    text: str
    withheld: list[Withheld]


def read(directory: Directory, body: str, private: bool = False) -> Reading:
    """A GM reads everything, and so does the author of a `private` note."""
    if directory.seat.is_gm or private:
        return Reading(body, [])
    parts: list[str] = []
    withheld: list[Withheld] = []
    length = 0
    directory.expect(body)
    for piece, passage in passages.pieces(body):
        at = 0
        for link in LINK_OR_EMBED.finditer(piece):
            if (link["embeds"] or link["label"]) and _kept_back(directory, Address.of(link["to"])):
                length += link.start() - at
                withheld.append(each := _withheld_link(length, link))
                parts += [piece[at : link.start()], each.label]
                length, at = length + len(each.label), link.start() + len(each.source)
        parts.append(piece[at:])
        length += len(piece) - at
        if passage:
            source = body[passage.start : passage.end]
            withheld.append(Withheld(length, source, passage.text, "", passage.well_formed, passage.cue))
    return Reading("".join(parts), withheld)


def _withheld_link(at: int, link: re.Match[str]) -> Withheld:
    if not link["embeds"]:
        return Withheld(at, link[0], link[0], link["label"])
    source = link.string[link.start() : passages.end_of(link.string, *link.span())]
    return Withheld(at, source, link[0], embed=True)


def merged(before: Reading, edited: str, retitled: bool = False) -> tuple[str, int]:
    """The body with this as its open text, and the number of secrets that had to be set aside."""
    lead = len(before.text) - len(before.text.lstrip())
    old, new = before.text.rstrip(), before.text[:lead] + edited
    # The title says whom the page is about, so it counts as standing above every secret.
    unchanged = 0 if retitled else _unchanged(old, new)
    in_place = [each for each in before.withheld if not each.secret.startswith(ASIDE)]
    staying = [each for each in in_place if min(each.at, len(old)) < unchanged]
    loose = [each for each in in_place[len(staying) :] if each.cue or each.label or each.embed]
    moved = _followed(before.text, new, loose, unchanged) if loose else {}
    if moved and (carried := _carried(before, staying, moved, new)):
        return carried, len(in_place) - len(staying) - len(moved)
    body = _assembled(before, staying, new)
    if not _hides_the_same(body, staying, new):
        # The new words changed the meaning of a marker. At the foot of the page nothing can.
        staying, body = [], _assembled(before, [], new)
    return body, len(in_place) - len(staying)


def _hides_the_same(body: str, staying: list[Withheld], text: str) -> bool:
    return "".join(passages.without(body).split()) == "".join(_linked(staying, text).split())


def _followed(text: str, new: str, loose: list[Withheld], earliest: int) -> dict[Withheld, Withheld]:
    """Each whose place is still there, as it stands in the new text. None may split a link."""
    old = text.rstrip()
    alignment, past = Alignment(old, new), len(old)
    in_links = {at for link in LINK.finditer(new) for at in range(link.start() + 1, link.end())}
    moved = {}
    for each in loose:
        if each.label or each.at < len(old):
            at, source = _place(alignment, each), each.source
        else:
            below = "\n" in text[len(old) : each.at]
            at, source = _at_the_end(alignment, each, text[past : each.at], below)
            past = each.at
        if at is not None and at >= earliest and in_links.isdisjoint((at, at + len(each.label))):
            moved[each], earliest = replace(each, at=at, source=source), at + len(each.label)
    return moved


def _place(alignment: Alignment, each: Withheld) -> int | None:
    """A cue keeps to its own line, and to the same kind of gap, so that it leaves no trace when hidden."""
    old, new, at = alignment.old, alignment.new, each.at
    if each.label:
        start = alignment.start_of(at)
        return start if start is not None and new.startswith(each.label, start) else None
    leads = _gap(old, at)[0] and not each.source.endswith("\n")
    found = [None if leads else alignment.end_of(at), None if old[at] == "\n" else alignment.start_of(at)]
    return next((it for it in found if it is not None and _gap(new, it) == _gap(old, at)), None)


def _gap(text: str, at: int) -> tuple[bool, bool, bool]:
    """Whether this is at the start of a line, after a space, and at the end of a line."""
    before = text[at - 1 : at]
    return before in ("", "\n"), before == " ", text[at : at + 1] in ("", "\n")


def _at_the_end(alignment: Alignment, each: Withheld, space: str, below: bool) -> tuple[int | None, str]:
    """The `space` before it was not in the editor. One `below` the last paragraph stays below that."""
    at, new = alignment.end_of(len(alignment.old)), alignment.new
    if at is not None and below:
        at = f"{new}\n\n".index("\n\n", at)
    if at == len(new):
        return at, space + each.source
    return at, (space + each.source if below else each.source.strip())


def _carried(before: Reading, staying: list[Withheld], moved: dict[Withheld, Withheld], text: str) -> str:
    """The body with these in their new places, unless the player could then tell that they are there."""
    rest = Reading(before.text, [each for each in before.withheld if each not in moved])
    linked = _linked(list(moved.values()), text)
    body, bare = (_assembled(rest, staying, each) for each in (_put_in(moved.values(), text), linked))
    unseen = passages.without(body).strip() == passages.without(bare).strip()
    return body if unseen and _hides_the_same(bare, staying, linked) else ""


def _kept_back(directory: Directory, address: Address) -> bool:
    lead = directory.follow(address)
    return not lead.target and (address.by_gm or not lead.name)


def _unchanged(old: str, new: str) -> int:
    """The length of the whole lines that both texts start with."""
    length = 0
    for was, now in zip(old.split("\n"), new.split("\n"), strict=False):
        if was.rstrip() != now.rstrip() or (was != now and length + len(was) < len(old)):
            break
        length += len(was) + 1
    return length


def _linked(staying: list[Withheld], text: str) -> str:
    return _put_in((each for each in staying if each.label or each.embed), text)


def _put_in(pieces: Iterable[Withheld], text: str) -> str:
    parts, at = [], 0
    for each in pieces:
        parts += [text[at : each.at], each.source]
        at = each.at + len(each.label)
    return "".join(parts) + text[at:]


def _assembled(before: Reading, staying: list[Withheld], text: str) -> str:
    end = len(before.text.rstrip())
    parts, at, past = [], 0, end
    for each in staying:
        # The space around what ended the page was not in the editor, so it is put back from the old text.
        parts += [text[at : min(each.at, end)], before.text[past : each.at]]
        parts.append(each.source if each.closed else passages.marked(each.secret))
        at, past = min(each.at + len(each.label), end), max(past, each.at)
    rest = text[at:]
    kept = "".join(parts).rstrip() + rest if at == end else "".join(parts) + rest
    placed = set(staying)
    aside = [_aside(before.text, each) for each in before.withheld if each not in placed]
    return "\n\n".join([kept.strip(), *aside]).strip()


def _aside(text: str, each: Withheld) -> str:
    if each.secret.startswith(ASIDE):
        return passages.marked(each.secret)
    near = LINK.sub(own_words, text[max(each.at - 4 * _QUOTED, 0) : each.at])
    words = " ".join(re.findall(r"[\w'’,.!?]+", near))[-_QUOTED:]
    where = f"after “{words}”" if words else "at the top"
    return passages.marked(f"{ASIDE} It stood {where}:\n\n{each.secret}")
