"""Choosing a page. A form holds only the first few, and its picker asks here for the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Any, cast

from django import forms
from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path, reverse
from django.utils.http import urlencode

from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import number_in
from world import access
from world.models import Kind, Page, PageName, Readers
from world.tree import filters
from world.wiki.links import folded

MOST, MOST_WORDS, DEEPEST, MOST_TAGS = 30, 8, 40, 10_000
# For whoever reaches the browser's own list, as some screen readers do. picker.js knows it.
MORE = ("more", "Search for another page…")


@dataclass(frozen=True)
class Offered:
    seat: Seat
    # Neither this page nor what is inside it.
    without: int = 0
    # For the table: handouts come first, and secret pages say so.
    to_show: bool = False

    @property
    def pages(self) -> QuerySet[Page]:
        pages = access.pages(self.seat).exclude(pk=self.without).only("title", "audience", "parent_id")
        first = [Case(When(kind=Kind.HANDOUT, then=0), default=1)] if self.to_show else []
        return pages.order_by(*first, Lower("title"), "pk")

    @property
    def url(self) -> str:
        asked = {"without": self.without, "to_show": int(self.to_show)}
        query = urlencode({name: value for name, value in asked.items() if value})
        return f"{reverse('pick_page', args=[self.seat.campaign.pk])}?{query}"

    def label(self, found: Page) -> str:
        return f"{found} (secret)" if self.to_show and found.audience != Readers.EVERYONE else found.title

    def matching(self, typed: str) -> list[Page]:
        """One more than `MOST`, if there are more."""
        if not (words := folded(typed).split()[:MOST_WORDS]):
            return list(self.pages[: MOST + 1])
        names, whole = PageName.objects.filter(campaign=self.seat.campaign), " ".join(words)
        named = [Q(pk__in=names.filter(name__contains=word).values("page_id")) for word in words]
        found = self.pages.filter(reduce(or_, named))
        # Some of the words may be of the page above, which tells one “Notes” from the rest.
        for word, has_it in zip(words, named, strict=True) if words[1:] else ():
            above = names.filter(name__contains=word, page__in=access.pages(self.seat))
            found = found.filter(has_it | Q(parent_id__in=above.values("page_id")))
        fits = (Q(name=whole), Q(name__startswith=whole), Q(name__contains=f" {whole}"))
        ranks = [When(pk__in=names.filter(fit).values("page_id"), then=at) for at, fit in enumerate(fits)]
        return list(found.order_by(Case(*ranks, default=len(ranks)), Lower("title"), "pk")[: MOST + 1])


class PageField(forms.TypedChoiceField):
    """The id of a page that the reader may know, or None. Its form calls `offer_pages`."""

    offered: Offered

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)

    def valid_value(self, value: Any) -> bool:
        return is_id(value) and self.offered.pages.filter(pk=value).exists()


def offer_pages(
    form: forms.Form,
    name: str,
    seat: Seat,
    blank: str = "",
    without: int | None = None,
    to_show: bool = False,
) -> None:
    """`blank` words the choice of no page. The page `without` is not offered, nor those inside it."""
    field = cast(PageField, form.fields[name])
    offered = field.offered = Offered(seat, without or 0, to_show)

    @cache
    def choices() -> list[tuple[int | str, str]]:
        first, chosen = offered.matching(""), str(form[name].initial)
        listed = dict.fromkeys([*(offered.pages.filter(pk=chosen) if is_id(chosen) else ()), *first[:MOST]])
        pages = [(each.pk, offered.label(each)) for each in listed]
        return [*([("", blank)] if blank else []), *pages, *([MORE] if first[MOST:] else [])]

    field.choices = choices
    field.widget.attrs["data-search"] = offered.url


def is_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 16


def _trails(seat: Seat, pages: Sequence[Page]) -> list[list[Page]]:
    """The pages above each, outermost first, as far as this reader may know them. One query a level."""
    trails = [[each] for each in pages]
    for _ in range(DEEPEST):
        wanted = {trail[0].parent_id for trail in trails if trail[0].parent_id}
        if not (above := access.pages(seat).only("title", "parent_id").in_bulk(wanted)):
            break
        trails = [[above[it[0].parent_id], *it] if it[0].parent_id in above else it for it in trails]
    return [trail[:-1] for trail in trails]


@page
def pick(request: HttpRequest, seat: Seat) -> HttpResponse:
    without = number_in(request, "without") if "without" in request.GET else 0
    offered = Offered(seat, without, "to_show" in request.GET)
    found = offered.matching(request.GET.get("q", "")[:200].replace("\0", ""))
    choices = [
        {"value": str(each.pk), "name": offered.label(each), "path": " › ".join(map(str, trail))}
        for each, trail in zip(found[:MOST], _trails(seat, found[:MOST]), strict=True)
        if all(above.pk != without for above in trail)
    ]
    return JsonResponse({"choices": choices, "more": len(found) > MOST})


@page
def tags(request: HttpRequest, seat: Seat) -> HttpResponse:
    """Those on pages that the reader may know, the commonest first."""
    wanted = folded(request.GET.get("q", ""))
    used = filters.tags(seat, MOST_TAGS if wanted else MOST)
    return JsonResponse({"tags": [each for each in used if wanted in folded(each[0])][:MOST]})


urlpatterns = [
    path("world/wiki/pick/", pick, name="pick_page"),
    path("world/wiki/pick/tags/", tags, name="pick_tag"),
]
