from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import live_page
from delvekeep.reference.articles import article
from delvekeep.reference.chapters import chapters, topics
from delvekeep.reference.search import search


def _frame(seat: Seat) -> dict[str, Any]:
    return {"seat": seat, "campaign": seat.campaign, "chapters": chapters(seat.game.key)}


@page
def contents(request: HttpRequest, seat: Seat) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    context = {**_frame(seat), "query": query, "hits": search(seat, query)}
    return render(request, "delvekeep/reference/contents.html", context)


@page
def rulings(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "delvekeep/reference/rulings.html", _frame(seat))


@page
def rule(request: HttpRequest, seat: Seat, topic: str) -> HttpResponse:
    known = topics(seat.game.key)
    if topic not in known:
        raise Http404
    order = [None, *known.values(), None]
    place = order.index(known[topic])
    context = {"article": article(seat, known[topic]), "before": order[place - 1], "next": order[place + 1]}
    regions = {"#article": {"campaign"}}
    return live_page(request, seat, "delvekeep/reference/topic.html", {**_frame(seat), **context}, regions)


urlpatterns = [
    path("rules/", contents, name="rules"),
    path("rules/rulings/", rulings, name="rulings"),
    path("rules/<slug:topic>/", rule, name="rule"),
]
