"""A stored text without what one person may not know, and how their edit is stored without losing that.

Nothing is guessed. A secret stays where it is if nothing was changed above it or on its line. Otherwise it
is set aside at the foot of the page, with the words that it followed.
"""

import re
from dataclasses import dataclass

from rules.markdown import passages
from rules.markdown.passages import ASIDE
from world.wiki.directory import Directory
from world.wiki.links import LINK, Address, own_words

_QUOTED = 80


@dataclass(frozen=True)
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
    for piece, passage in passages.pieces(body):
        at = 0
        for link in LINK.finditer(piece):
            if link["label"] and _kept_back(directory, Address.of(link["to"])):
                length += link.start() - at
                withheld.append(Withheld(length, link[0], link[0], link["label"]))
                parts += [piece[at : link.start()], link["label"]]
                length, at = length + len(link["label"]), link.end()
        parts.append(piece[at:])
        length += len(piece) - at
        if passage:
            source = body[passage.start : passage.end]
            withheld.append(Withheld(length, source, passage.text, closed=passage.well_formed))
    return Reading("".join(parts), withheld)


def merged(before: Reading, edited: str, retitled: bool = False) -> tuple[str, int]:
    """The body with this as its open text, and the number of secrets that had to be set aside."""
    lead = len(before.text) - len(before.text.lstrip())
    old, new = before.text.rstrip(), before.text[:lead] + edited
    # The title says whom the page is about, so it counts as standing above every secret.
    unchanged = 0 if retitled else _unchanged(old, new)
    in_place = [each for each in before.withheld if not each.secret.startswith(ASIDE)]
    staying = [each for each in in_place if min(each.at, len(old)) < unchanged]
    body = _assembled(before, staying, new)
    if "".join(passages.without(body).split()) != "".join(_linked(staying, new).split()):
        # The new words changed the meaning of a marker. At the foot of the page nothing can.
        staying, body = [], _assembled(before, [], new)
    return body, len(in_place) - len(staying)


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
    parts, at = [], 0
    for each in staying:
        if each.label:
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
