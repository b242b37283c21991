"""What `[[links]]` lead to. They are typed by name and stored by key, so they survive renaming."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from urllib.parse import quote

from django.urls import reverse
from django.utils.functional import cached_property

from campaign.access import Seat
from campaign.games import TNT
from characters.access import known
from characters.models import Shown
from world import access

LINK = re.compile(r"\[\[(?P<to>[^\[\]|\n]{1,200})(?:\|(?P<label>[^\[\]\n]{0,300}))?\]\]")
# "wanted" is a GM's link to a page that is not written yet, whose title may be a secret.
KEY = re.compile(r"(page|character|god|monster|wanted):(.+)")
_PAGE = re.compile(r"\[\[page:([0-9]{1,18})")


@dataclass(frozen=True)
class Target:
    key: str
    name: str
    what: str
    # Empty for a creature that the reader knows only by name.
    url: str


def folded(name: str) -> str:
    if name.isascii():
        return " ".join(name.lower().split())
    letters = unicodedata.normalize("NFKD", " ".join(name.split())).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def written(to: str, label: str | None) -> str:
    return f"[[{to}|{label}]]" if label else f"[[{to}]]"


class Directory:
    """All that one reader may know of. It is read when first needed.

    One made `only_for` some stored texts reads just the pages that they link to, enough to quote them.
    """

    def __init__(self, seat: Seat, only_for: Sequence[str] | None = None) -> None:
        self.seat, self.only_for = seat, only_for

    @cached_property
    def by_key(self) -> dict[str, Target]:
        return {each.key: each for each in (*self._pages(), *self.beyond_pages)}

    @cached_property
    def beyond_pages(self) -> list[Target]:
        return [*self._characters(), *self._entries()]

    @cached_property
    def _by_name(self) -> dict[str, Target]:
        return {folded(each.name): each for each in reversed(self.by_key.values())}

    def find(self, to: str) -> Target | None:
        key = KEY.fullmatch(to)
        if key is None or key[1] == "wanted":
            return self._by_name.get(folded(key[2] if key else to))
        if key[1] in ("god", "monster") and self.seat.game == TNT:
            entry = (self.seat.book.gods if key[1] == "god" else self.seat.book.monsters).find(key[2])
            return self.by_key.get(f"{key[1]}:{entry.name}") if entry else None
        return self.by_key.get(to)

    def hides(self, to: str) -> bool:
        """What is gone and what is secret look the same."""
        key = KEY.fullmatch(to)
        if key is None or (self.seat.is_gm and key[1] == "wanted"):
            return False
        return self.find(to) is None

    def spelling(self, target: Target) -> str:
        """Its name, unless that would lead somewhere else."""
        plain = not re.search(r"[\[\]|:]", target.name) and self.find(target.name) == target
        return target.name if plain else target.key

    def starting(self, typed: str) -> list[Target]:
        wanted = folded(typed)
        matches = [each for each in self.by_key.values() if wanted in folded(each.name)]
        return sorted(matches, key=lambda each: not folded(each.name).startswith(wanted))

    def _pages(self) -> Iterator[Target]:
        stem = self._url("page", 0).removesuffix("0/")
        pages = access.pages(self.seat)
        if self.only_for is not None:
            pages = pages.filter(pk__in={pk for text in self.only_for for pk in _PAGE.findall(text)})
        for pk, title, kind in pages.order_by("pk").values_list("pk", "title", "kind"):
            yield Target(f"page:{pk}", title, kind, f"{stem}{pk}/")

    def _characters(self) -> Iterator[Target]:
        for pk, name, shown in known(self.seat).order_by("pk").values_list("pk", "name", "shown"):
            url = self._url("sheet", pk) if self.seat.is_gm or shown == Shown.FULL else ""
            yield Target(f"character:{pk}", name, "character", url)

    def _entries(self) -> Iterator[Target]:
        if self.seat.game != TNT:
            return
        pantheon, bestiary = self._url("pantheon"), self._url("bestiary")
        for god in self.seat.book.gods:
            yield Target(f"god:{god.name}", god.name, "god", f"{pantheon}#:~:text={quote(god.name)}")
        for monster in self.seat.book.monsters if self.seat.is_gm else ():
            yield Target(
                f"monster:{monster.name}", monster.name, "monster", f"{bestiary}{quote(monster.name)}/"
            )

    def _url(self, route: str, *ids: int) -> str:
        return reverse(route, args=[self.seat.campaign.pk, *ids])
