"""Which pages were ticked. A tick on a branch stands for all inside it, down to any that is unticked."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.functional import cached_property

from campaign.access import Seat
from rules.names import listed
from world import access
from world.models import Page
from world.tree import filters

_RUN = re.compile(r"([0-9]{1,15})(?:-([0-9]{1,15}))?")


class Runs:
    """Ids as an address holds them: “3-40,52”."""

    def __init__(self, text: str) -> None:
        self._runs = sorted((int(first), int(last or first)) for first, last in _RUN.findall(text))

    def __contains__(self, pk: int) -> bool:
        at = bisect_right(self._runs, pk, key=lambda run: run[0])
        return at > 0 and pk <= self._runs[at - 1][1]


@dataclass(frozen=True)
class Selection:
    seat: Seat
    pages: str = ""
    but: str = ""
    # In place of `pages`: all of this kind and tag, either of which may be empty.
    every: bool = False
    of_kind: str = ""
    tag: str = ""

    @cached_property
    def parents(self) -> dict[int, int | None]:
        """Of every page, hidden or not."""
        pages = Page.objects.filter(campaign=self.seat.campaign, deleted=False)
        return dict(pages.values_list("pk", "parent_id"))

    @cached_property
    def ticked(self) -> list[int]:
        if self.every and (self.of_kind or self.tag):
            but, found = Runs(self.but), filters.matching(self.seat, self.of_kind, self.tag)
            return [pk for pk in found.order_by("pk").values_list("pk", flat=True) if pk not in but]
        runs = Runs(self.pages)
        return self._reached(True) if self.every else sorted(pk for pk in self._known if pk in runs)

    @cached_property
    def with_inside(self) -> list[int]:
        return self.ticked if self.every else self._reached(False)

    @cached_property
    def outermost(self) -> list[int]:
        """Those that are inside no other that is ticked."""
        ticked = set(self.ticked)
        found, waiting = [], [*self._children[None]]
        while waiting:
            if (pk := waiting.pop()) in ticked:
                found.append(pk)
            else:
                waiting += self._children[pk]
        return sorted(found)

    def _reached(self, from_the_top: bool) -> list[int]:
        pages, but, found = Runs(self.pages), Runs(self.but), []
        waiting = [(pk, from_the_top) for pk in self._children[None]]
        while waiting:
            pk, taken = waiting.pop()
            if pk in self._known and (taken := pk in pages or (taken and pk not in but)):
                found.append(pk)
            waiting += [(child, taken) for child in self._children[pk]]
        return sorted(found)

    @cached_property
    def _known(self) -> set[int]:
        return set(access.pages(self.seat).values_list("pk", flat=True))

    @cached_property
    def _children(self) -> dict[int | None, list[int]]:
        children = defaultdict(list)
        for pk, parent in self.parents.items():
            children[parent if parent in self.parents else None].append(pk)
        return children


def upwards(parents: dict[int, int | None], start: int | None) -> Iterator[int]:
    """`start`, and the pages above it."""
    while start:
        yield start
        start = parents.get(start)


def counted(number: int) -> str:
    return "1 page" if number == 1 else f"{number:,} pages"


def named(ids: Sequence[int]) -> tuple[str, list[str]]:
    """“A”, “B”, “C” and 7 more pages; and the titles in that."""
    titles = list(Page.objects.filter(pk__in=ids[:3]).order_by("pk").values_list("title", flat=True))
    words, more = [f"“{title}”" for title in titles], len(ids) - len(titles)
    if more:
        words.append("1 more page" if more == 1 else f"{more:,} more pages")
    return listed(words) if words else "", titles
