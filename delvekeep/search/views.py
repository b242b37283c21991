from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.http import page
from delvekeep.search import MOST_HITS, Group, search
from delvekeep.search.offers import Offers, offers

MOST_IN_BRIEF = 4


@page
def results(request: HttpRequest, seat: Seat) -> HttpResponse:
    typed, brief = request.GET.get("q", "").strip(), "brief" in request.GET
    groups = search(seat, typed, MOST_IN_BRIEF if brief else MOST_HITS)
    context = {"seat": seat, "campaign": seat.campaign, "typed": typed, "groups": groups}
    if not brief:
        return render(request, "delvekeep/search/results.html", context)
    listed: list[Offers | Group] = [*offers(request, seat, typed), *groups]
    context["listed"] = sorted(listed, key=lambda group: group.closeness)
    return render(request, "delvekeep/search/brief.html", context)


urlpatterns = [path("search/", results, name="search")]
