"""What links lead to, for one reader."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from django.urls import reverse
from django.utils.functional import cached_property

from campaign.access import Seat
from characters.models import Character, Shown
from rules.markdown import passages
from world import access
from world.models import Readers
from world.wiki.links import FURTHER, UNNAMED, Address, folded
from world.wiki.targets import Target, further

_PAGE = re.compile(r"\[\[page:([0-9]{1,18})")


@dataclass(frozen=True)
class Lead:
    """A link as its reader may know it. `name` is empty if they may not know what it leads to."""

    target: Target | None
    name: str
    heading: str = ""

    @property
    def words(self) -> str:
        heading = "" if self.heading.startswith("^") else self.heading
        return " › ".join(filter(None, (self.name, heading))) or UNNAMED


class Directory:
    """All that one reader may know of. It is read when first needed.

    One made `only_for` some stored texts reads just the pages that they link to, enough to quote them.
    """

    def __init__(self, seat: Seat, only_for: Sequence[str] | None = None) -> None:
        self.seat, self.only_for = seat, only_for
        self._further_keys: dict[str, dict[str, Target]] = {}
        self._kind_names: dict[str, dict[str, Target]] = {}

    @cached_property
    def by_key(self) -> dict[str, Target]:
        return {each.key: each for each in (*self._pages(), *self.beyond_pages)}

    @cached_property
    def beyond_pages(self) -> list[Target]:
        return [*self._characters(), *self._entries()]

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        return _names(self.by_key.values())

    def follow(self, address: Address, afresh: bool = False) -> Lead:
        """Only words that are typed `afresh` reach the `FURTHER` kinds. Stored ones still want a page."""
        if not address.key:
            lead = self._by_words(address)
            if (
                afresh
                and not (lead.target or address.by_gm)
                and (target := self.named(address.words, FURTHER))
            ):
                return Lead(target, target.name)
            return lead
        if address.kind in FURTHER:
            return self._follow_further(address)
        if target := self._by_key(address.key):
            target = self._by_name.get(folded(target.name), target) if target.gone else target
            return Lead(target, address.alias or target.name, address.heading)
        if address.words:
            return Lead(self._by_name.get(folded(address.words)), address.words, address.heading)
        return Lead(None, "")

    def named(self, name: str, kinds: Sequence[str]) -> Target | None:
        for kind in kinds:
            if kind not in self._kind_names:
                among = self._further(kind) if kind in FURTHER else self.by_key
                self._kind_names[kind] = _names(each for each in among.values() if each.kind == kind)
            if target := self._kind_names[kind].get(folded(name)):
                return target
        return None

    def spelling(self, target: Target, name: str = "", kinds: Sequence[str] = ()) -> str:
        """Its name, or this alias, unless that would lead somewhere else. A cue looks only among `kinds`."""
        name = name or target.name
        plain = not (re.search(r"[\[\]{}|:\\]", name) or passages.ANY_SIGN.search(name))
        meant = self.named(name, kinds) if kinds else self._by_name.get(folded(name))
        if meant is None and target.kind in FURTHER:
            meant = self.named(name, FURTHER[: FURTHER.index(target.kind) + 1])
        return name if plain and meant in (None, target) else target.key

    def starting(self, typed: str) -> list[Target]:
        wanted = folded(typed)
        lots = (self.by_key, *map(self._further, FURTHER))
        present = (each for lot in lots for each in lot.values() if not each.gone)
        matches = [each for each in present if wanted in folded(" ".join((each.name, *each.aliases)))]
        return sorted(
            matches, key=lambda each: (folded(each.name) != wanted, not folded(each.name).startswith(wanted))
        )

    def _further(self, kind: str) -> dict[str, Target]:
        if kind not in self._further_keys:
            self._further_keys[kind] = {each.key: each for each in further(self.seat, kind)}
        return self._further_keys[kind]

    def _follow_further(self, address: Address) -> Lead:
        """One that is gone gives way to another of its kind and name."""
        target, name = self._further(address.kind).get(address.key), address.words
        if address.kind == "item":
            name = address.key.partition(":")[2]
        elif self.seat.is_gm:
            name = name or address.alias
        target = target or (self.named(name, [address.kind]) if name else None)
        return Lead(target, target.name if target else name)

    def _by_words(self, address: Address) -> Lead:
        last, heading = address.parts()
        # A title may itself hold a "#" or a "/".
        for name, part in ((address.words, ""), (address.words.partition("#")[0], heading), (last, heading)):
            if target := self._by_name.get(folded(name)):
                return Lead(target, target.name if folded(target.name) == folded(name) else name, part)
        return Lead(None, last, heading)

    def _by_key(self, key: str) -> Target | None:
        kind, _, name = key.partition(":")
        if kind not in ("god", "monster") or f"{kind}s" not in self.seat.game.printed_tables:
            return self.by_key.get(key)
        if kind == "monster" and not self.seat.is_gm:
            return None
        entry = (self.seat.book.gods if kind == "god" else self.seat.book.monsters).find(name)
        gone = Target(key, name, kind, "", public=kind == "god", gone=True)
        return self.by_key.get(f"{kind}:{entry.name}", gone) if entry else gone

    def _pages(self) -> Iterator[Target]:
        stem = self._url("page", 0).removesuffix("0/")
        pages = access.pages_and_deleted(self.seat)
        if self.only_for is not None:
            pages = pages.filter(pk__in={pk for text in self.only_for for pk in _PAGE.findall(text)})
        rows = pages.order_by("pk").values_list("pk", "title", "kind", "audience", "deleted", "aliases")
        for pk, title, kind, audience, gone, aliases in rows:
            url = "" if gone else f"{stem}{pk}/"
            yield Target(f"page:{pk}", title, kind, url, audience == Readers.EVERYONE, gone, aliases)

    def _characters(self) -> Iterator[Target]:
        rows = Character.objects.filter(campaign=self.seat.campaign).order_by("pk")
        for pk, name, shown, gone in rows.values_list("pk", "name", "shown", "dismissed"):
            if self.seat.is_gm or shown != Shown.HIDDEN:
                url = self._url("sheet", pk) if not gone and (self.seat.is_gm or shown == Shown.FULL) else ""
                yield Target(f"character:{pk}", name, "character", url, shown != Shown.HIDDEN, gone)

    def _entries(self) -> Iterator[Target]:
        if not {"gods", "monsters"} <= self.seat.game.printed_tables.keys():
            return
        pantheon, bestiary = self._url("pantheon"), self._url("bestiary")
        for god in self.seat.book.gods:
            yield Target(f"god:{god.name}", god.name, "god", f"{pantheon}#:~:text={quote(god.name)}", True)
        for monster in self.seat.book.monsters if self.seat.is_gm else ():
            url = f"{bestiary}{quote(monster.name)}/"
            yield Target(f"monster:{monster.name}", monster.name, "monster", url, False)

    def _url(self, route: str, *ids: int) -> str:
        return reverse(route, args=[self.seat.campaign.pk, *ids])


def _names(targets: Iterable[Target]) -> dict[str, Target]:
    """The first to have a name keeps it."""
    present = [each for each in targets if not each.gone][::-1]
    aliased = {folded(alias): each for each in present for alias in each.aliases}
    return aliased | {folded(each.name): each for each in present}
