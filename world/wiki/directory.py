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
from rules.markdown.links import LINK
from world.models import Page
from world.wiki.links import FURTHER, UNNAMED, Address, folded, name_key
from world.wiki.page_finder import PageFinder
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
    """All that one reader may know of. Pages are read as they are asked for.

    The links of the texts that it is `only_for`, or is told to `expect`, are read together.
    Of pages that share a name, the one `near` this page is meant.
    """

    def __init__(self, seat: Seat, only_for: Sequence[str] = (), near: Page | None = None) -> None:
        self.seat, self.near, self.pages = seat, near, PageFinder(seat)
        self._further_keys: dict[str, dict[str, Target]] = {}
        self._kind_names: dict[str, dict[str, Target]] = {}
        for text in only_for:
            self.expect(text)

    def expect(self, text: str) -> None:
        self.pages.expected_ids.update(map(int, _PAGE.findall(text)))
        for address in map(Address.of, {link["to"] for link in LINK.finditer(text)}):
            if address.words:
                self.pages.expected_names.update(name_key(name) for name, _, _ in _readings(address))

    def expect_to_spell(self, targets: Iterable[Target | None]) -> None:
        names = (name for each in targets if each for name in (each.name, *each.aliases))
        self.pages.expected_names.update(map(name_key, names))

    @cached_property
    def by_key(self) -> dict[str, Target]:
        """This reads every page."""
        return {each.key: each for each in (*self.pages.everything(), *self.beyond_pages)}

    @cached_property
    def beyond_pages(self) -> list[Target]:
        return [*self._characters(), *self._entries()]

    @cached_property
    def _beyond_by_key(self) -> dict[str, Target]:
        return {each.key: each for each in self.beyond_pages}

    @cached_property
    def _beyond_by_name(self) -> dict[str, Target]:
        return _names(self.beyond_pages)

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
            target = (self._by_name(target.name) or target) if target.gone else target
            return Lead(target, address.alias or target.name, address.heading)
        if address.words:
            return Lead(self._by_name(address.words), address.words, address.heading)
        return Lead(None, "")

    def named(self, name: str, kinds: Sequence[str]) -> Target | None:
        for kind in kinds:
            if kind != "page" and kind not in self._kind_names:
                among = self._further(kind).values() if kind in FURTHER else self.beyond_pages
                self._kind_names[kind] = _names(each for each in among if each.kind == kind)
            if (
                target := self._page_named(name)
                if kind == "page"
                else self._kind_names[kind].get(folded(name))
            ):
                return target
        return None

    def spelling(self, target: Target, name: str = "", kinds: Sequence[str] = ()) -> str:
        """Its name or this alias, by the shortest path, or else its key. A cue looks among `kinds`."""
        name = name or target.name
        for words in (name,) if kinds else self._paths(target, name):
            meant = self.named(words, kinds) if kinds else self._meant(words, name)
            if meant is None and target.kind in FURTHER:
                meant = self.named(name, FURTHER[: FURTHER.index(target.kind) + 1])
            plain = not (re.search(r"[\[\]{}|:\\]", words) or passages.ANY_SIGN.search(words))
            if plain and (meant == target or (meant is None and words == name)):
                return words
        return target.key

    def described(self, what: str, parent: int | None) -> str:
        """With the pages above it."""
        path = " › ".join(each.name for each in self.pages.above(parent))
        return f"{what} in {path}" if path else what

    def starting(self, typed: str, most: int | None = None) -> list[Target]:
        """Without `most` this reads every page. Words before a slash are looked for in the pages above."""
        wanted = folded(typed)
        pages = self.pages.holding(wanted, most) if most else self.pages.everything()
        lots = (pages, self.beyond_pages, *(self._further(kind).values() for kind in FURTHER))
        present = (each for lot in lots for each in lot if not each.gone)
        matches = [each for each in present if wanted in folded(" ".join((each.name, *each.aliases)))]
        matches.sort(key=lambda each: (folded(each.name) != wanted, not folded(each.name).startswith(wanted)))
        if most and "/" in typed and not matches:
            matches = self._inside(typed, most)
        self.expect_to_spell(matches[:most])
        return matches[:most]

    def _inside(self, typed: str, most: int) -> list[Target]:
        *folders, last = typed.split("/")
        above = [each.pk for each in self.pages.called(folders[-1])]
        return self.pages.holding(folded(last), most, above) if above else []

    def _paths(self, target: Target, name: str) -> Iterator[str]:
        """One that no namesake fits comes first, since it means the same wherever it is typed."""
        others = [each for each in self._namesakes(name) if each != target] if target.kind == "page" else []
        titles = [each.name for each in self.pages.above(target.parent)] if others else []
        for count in range(1, len(titles) + 1):
            if all(self.pages.fit(each, titles[-count:]) < count for each in others):
                yield "/".join([*titles[-count:], name])
        yield name
        if others:
            yield "/".join(["", *titles, name])

    def _meant(self, words: str, name: str) -> Target | None:
        if words == name:
            return self._by_name(name)
        *folders, last = words.split("/")
        return self._by_name(last, folders) if last == name and "#" not in words else None

    def _namesakes(self, name: str) -> list[Target]:
        """A title comes before an alias."""
        called = self.pages.called(name)
        return [each for each in called if folded(each.name) == folded(name)] or called

    def _page_named(self, name: str, folders: Sequence[str] = ()) -> Target | None:
        pages = self._namesakes(name)
        return self.pages.best(pages, list(folders), self.near) if pages else None

    def _by_name(self, name: str, folders: Sequence[str] = ()) -> Target | None:
        page = self._page_named(name, folders)
        if page and folded(page.name) == folded(name):
            return page
        return self._beyond_by_name.get(folded(name), page)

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
        for name, folders, part in _readings(address):
            if target := self._by_name(name, folders):
                return Lead(target, target.name if folded(target.name) == folded(name) else name, part)
        return Lead(None, *address.parts())

    def _by_key(self, key: str) -> Target | None:
        kind, _, name = key.partition(":")
        if kind == "page":
            return self.pages.with_id(int(name))
        if kind not in ("god", "monster") or f"{kind}s" not in self.seat.game.printed_tables:
            return self._beyond_by_key.get(key)
        if kind == "monster" and not self.seat.is_gm:
            return None
        entry = (self.seat.book.gods if kind == "god" else self.seat.book.monsters).find(name)
        gone = Target(key, name, kind, "", public=kind == "god", gone=True)
        return self._beyond_by_key.get(f"{kind}:{entry.name}", gone) if entry else gone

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


def _readings(address: Address) -> list[tuple[str, list[str], str]]:
    """Each name that its words may mean, with folders and heading. A title may itself hold a "#" or a "/"."""
    path, (last, heading) = address.words.partition("#")[0], address.parts()
    return [(address.words, [], ""), (path, [], heading), (last, path.split("/")[:-1], heading)]


def _names(targets: Iterable[Target]) -> dict[str, Target]:
    """The first to have a name keeps it."""
    return {folded(each.name): each for each in reversed(list(targets)) if not each.gone}
