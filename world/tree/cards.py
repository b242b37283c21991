"""Pages as cards, a part at a time. No page's body is read."""

from collections import defaultdict
from dataclasses import dataclass
from math import ceil

from django.db.models import QuerySet

from campaign.access import Seat
from rules.markdown.links import LINK
from world import access
from world.models import Kind, Page, PageWords, Readers
from world.tree import branches
from world.tree.summary import with_one_ellipsis
from world.wiki.directory import Directory
from world.wiki.links import Address

PART = 24
_NAMED = 3
_COLUMNS = ("campaign_id", "title", "kind", "status", "audience", "tags")
_DERIVED = ("words__opening", "words__pictures", "words__open_pictures")


@dataclass(frozen=True)
class Card:
    page: Page
    opening: str
    # The pictures that its own may be, as part of an address; or empty.
    pictures: str
    holds: int
    is_folder: bool


@dataclass(frozen=True)
class Shelf:
    """Part `number`, from 1, of `total` cards."""

    cards: list[Card]
    total: int
    number: int

    @property
    def parts(self) -> int:
        return ceil(self.total / PART)


def inside(seat: Seat, above: int, number: int) -> Shelf:
    twigs = branches.twigs(seat, [(above, number - 1)], size=PART)
    if not twigs and number > 1:
        return inside(seat, above, 1)
    return Shelf(_cards(seat, [each.id for each in twigs]), twigs[0].among if twigs else 0, number)


def among(seat: Seat, pages: QuerySet[Page], number: int) -> Shelf:
    total = pages.count()
    number = number if (number - 1) * PART < total else 1
    ids = pages.order_by("words__sort_key", "pk").values_list("pk", flat=True)
    return Shelf(_cards(seat, list(ids[(number - 1) * PART : number * PART])), total, number)


def pictures_of(seat: Seat, page: Page) -> list[int]:
    """Of those in the text that this person reads. `world.pictures.access` has the last word on each."""
    words = _words(page)
    return list(words.pictures if seat.is_gm or page.audience == Readers.PRIVATE else words.open_pictures)


def _cards(seat: Seat, ids: list[int]) -> list[Card]:
    if not ids:
        return []
    rows = access.pages(seat).select_related("words").only(*_COLUMNS, *_DERIVED)
    found, held = rows.in_bulk(ids), defaultdict(list)
    for twig in branches.twigs(seat, [(pk, 0) for pk in ids], size=_NAMED):
        held[twig.above].append(twig)
    pages = [found[pk] for pk in ids if pk in found]
    directory = Directory(seat, only_for=[_words(each).opening for each in pages])
    return [_card(directory, page, held[page.pk]) for page in pages]


def _card(directory: Directory, page: Page, held: list[branches.Twig]) -> Card:
    """One with no words of its own names the first pages inside it."""
    holds = held[0].among if held else 0
    opening = LINK.sub(lambda link: directory.follow(Address.of(link["to"])).words, _words(page).opening)
    contents = " · ".join([*(each.title for each in held), *(["…"] if holds > _NAMED else [])])
    pictures = "-".join(map(str, pictures_of(directory.seat, page)))
    return Card(
        page, with_one_ellipsis(opening) or contents, pictures, holds, bool(held) and page.kind == Kind.NOTE
    )


def _words(page: Page) -> PageWords:
    return getattr(page, "words", None) or PageWords()
