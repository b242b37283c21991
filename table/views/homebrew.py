"""The homebrew hub."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.http import page
from campaign.pages import live_page
from table.shelves import shelves


@page
def hub(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"cards": [{"shelf": shelf} for shelf in shelves(seat)]}
    return live_page(request, seat, "homebrew/hub.html", context, {"#shelves": {"campaign"}})


urlpatterns = [
    path("settings/homebrew/", hub, name="homebrew"),
]
