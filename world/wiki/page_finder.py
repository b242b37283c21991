"""The pages that one reader may know of, read by their ids and names as those are asked for."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import cached_property

from campaign.access import Seat
from plumbing.batches import batches
from world import access
from world.models import Page, Readers
from world.wiki.links import folded, name_key
from world.wiki.targets import Target

# Whoever asks this often is going through the whole wiki, which is cheaper to read at once.
_MOST_QUERIES = 300
_COLUMNS = ("pk", "title", "kind", "audience", "deleted", "aliases", "parent_id")


class PageFinder:
    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        # What is expected comes with the next query of its kind, so that a text's links cost one.
        self.expected_ids: set[int] = set()
        self.expected_names: set[str] = set()
        self._by_id: dict[int, Target | None] = {}
        self._by_name: dict[str, list[Target]] = {}
        self._queries, self._complete = 0, False

    def with_id(self, pk: int) -> Target | None:
        if pk not in self._by_id and self._must_ask():
            wanted = (self.expected_ids | {pk}) - self._by_id.keys()
            self._by_id |= dict.fromkeys(wanted)
            for some in batches(sorted(wanted), most=5000):
                self._read(access.pages_and_deleted(self.seat).filter(pk__in=some))
        return self._by_id.get(pk)

    def called(self, name: str) -> list[Target]:
        """Those with this title or alias, oldest first."""
        key = name_key(name)
        if key and key not in self._by_name and self._must_ask():
            wanted = (self.expected_names | {key}) - self._by_name.keys()
            for some in batches(sorted(wanted), most=5000):
                self._file(self._read(self._with_names(names__name__in=some)), some)
        return self._by_name.get(key, [])

    def holding(self, words: str, most: int, inside: Sequence[int] = ()) -> list[Target]:
        """Those with a name that starts with these folded words, then those that have them further on."""
        found: dict[str, Target] = {}
        for how in ("startswith", "contains") if words else ("startswith",):
            if len(found) < most:
                pages = self._with_names(**{f"names__name__{how}": words}).order_by("names__name")
                pages = pages.filter(parent__in=inside) if inside else pages
                found |= {each.key: each for each in self._read(pages[: 2 * most])}
        return list(found.values())

    def everything(self) -> list[Target]:
        if not self._complete:
            self._complete, self._by_id, self._by_name = True, {}, {}
            pages = self._read(access.pages_and_deleted(self.seat).order_by("pk"))
            self._file(pages, {key for each in pages for key in _keys(each)})
        return [each for each in self._by_id.values() if each]

    def above(self, parent: int | None) -> list[Target]:
        """From the outermost down to this one. The trail stops at a page that the reader may not know."""
        trail: list[Target] = []
        while parent and (page := self.with_id(parent)) and not page.gone and page not in trail:
            trail.append(page)
            parent = page.parent
        return trail[::-1]

    def best(self, pages: list[Target], folders: list[str], near: Page | None) -> Target:
        """Of namesakes, the one that most of these `folders` lead to, and then the nearest."""
        if len(pages) == 1:
            return pages[0]
        around = {each.key for each in self.above(near.parent_id)} | {f"page:{near.pk}"} if near else set()

        def rank(page: Target) -> tuple[int, int, int]:
            trail = [*self.above(page.parent), page]
            return -self.fit(page, folders), -sum(each.key in around for each in trail), len(trail)

        return min(pages, key=rank)

    def fit(self, page: Target, folders: list[str]) -> int:
        """How many of these, counted from the last, are the pages above it. An empty one is the top."""
        titles = ["", *(folded(each.name) for each in self.above(page.parent))] if folders else []
        pairs = zip(reversed(titles), map(folded, reversed(folders)), strict=False)
        same = [title == folder for title, folder in pairs]
        return [*same, False].index(False)

    def _must_ask(self) -> bool:
        self._queries += 1
        if self._queries > _MOST_QUERIES and not self._complete:
            self.everything()
        return not self._complete

    def _with_names(self, **match: object) -> QuerySet[Page]:
        return access.pages(self.seat).filter(names__campaign=self.seat.campaign, **match)

    def _file(self, pages: list[Target], keys: Iterable[str]) -> None:
        filed = defaultdict(list)
        for page in sorted({each.key: each for each in pages}.values(), key=lambda each: each.pk):
            for key in () if page.gone else _keys(page):
                filed[key].append(page)
        self._by_name |= {key: filed[key] for key in keys}

    def _read(self, pages: QuerySet[Page]) -> list[Target]:
        found = []
        for pk, title, kind, audience, gone, aliases, parent in pages.values_list(*_COLUMNS):
            url, public = "" if gone else f"{self._stem}{pk}/", audience == Readers.EVERYONE
            self._by_id[pk] = page = Target(f"page:{pk}", title, kind, url, public, gone, aliases, parent)
            found.append(page)
        self.expected_ids |= {each.parent for each in found if each.parent}
        return found

    @cached_property
    def _stem(self) -> str:
        return reverse("page", args=[self.seat.campaign.pk, 0]).removesuffix("0/")


def _keys(page: Target) -> set[str]:
    return {name_key(name) for name in (page.name, *page.aliases)}
