"""The list of adventures, and the page on which one is written."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from adventures import access
from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import live_page


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"adventures": access.adventures(seat)}
    return live_page(request, seat, "adventures/prepare/list.html", context, {"#shelf": {"adventures"}})


@page
def adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    context = {"adventure": access.adventure(seat, adventure_id)}
    return live_page(request, seat, "adventures/prepare/adventure.html", context, {})


urlpatterns = [
    path("adventures/", listing, name="adventures"),
    path("adventures/<int:adventure_id>/", adventure, name="adventure"),
]
