"""What the tree asks for as it is opened, and a card's picture."""

import re
from collections.abc import Collection
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.urls import path

from campaign import pictures as files
from campaign.access import Seat, one
from campaign.http import page
from campaign.live.pages import number_in
from world import access
from world.models import Page
from world.pictures import access as pictures
from world.tree import branches, cards
from world.tree.branches import DEEPEST, TOP

MOST_PARTS, THUMBNAIL = 300, 480
_PART = re.compile(r"\b([0-9]{1,15})\.([0-9]{1,6})\b")


def opened(
    seat: Seat, page_id: int = TOP, trail: list[Page] | None = None, parts: Collection[tuple[int, int]] = ()
) -> dict[str, Any]:
    """The tree as far as this page, whose `trail` it is. Above a very deep page it starts part of the way."""
    trail = trail or []
    root = trail[0] if len(trail) > DEEPEST else None
    way = [*([] if root else [TOP]), *(each.pk for each in trail), *([page_id] if page_id else [])]
    twigs = branches.twigs(seat, {*parts, (page_id, 0)}, way, spare=branches.SPARE)
    holds = branches.counts(seat, [each.id for each in twigs])
    return {
        "way": way,
        "root": root.title if root else "",
        "part": branches.PART,
        "twigs": [[*each, holds.get(each.id, 0)] for each in twigs],
    }


@page
def tree(request: HttpRequest, seat: Seat) -> HttpResponse:
    asked = _PART.findall(request.GET.get("parts", ""))[-MOST_PARTS:]
    parts = [(int(above), int(number)) for above, number in asked]
    if "at" not in request.GET:
        return JsonResponse(opened(seat, parts=parts))
    found = one(access.pages(seat).only("pk"), pk=number_in(request, "at"))
    return JsonResponse(opened(seat, found.pk, branches.trail(seat, found.pk), parts))


@page
def card_picture(request: HttpRequest, seat: Seat, page_id: int) -> HttpResponseBase:
    ids = cards.pictures_of(seat, one(access.pages(seat).only("audience"), pk=page_id))
    held = pictures.uploads(seat).in_bulk(ids)
    found = next((held[pk] for pk in ids if pk in held and pictures.sees(seat, held[pk])), None)
    if found is None:
        raise Http404
    # The address names the pictures, so a page that gets another gets a new address.
    lasting = request.GET.get("of") == "-".join(map(str, ids)) and found.pk == ids[0]
    side = THUMBNAIL if max(found.width, found.height) > THUMBNAIL else 0
    return files.send(seat.campaign.pk, found.name, found.name if lasting else "", side)


urlpatterns = [
    path("world/wiki/tree/", tree, name="wiki_tree"),
    path("world/wiki/<int:page_id>/picture/", card_picture, name="card_picture"),
]
