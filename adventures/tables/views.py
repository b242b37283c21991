"""The campaign's random tables."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from adventures import access
from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import live_page


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    return live_page(request, seat, "adventures/base.html", {"tables": access.random_tables(seat)}, {})


@page
def show(request: HttpRequest, seat: Seat, random_table_id: int) -> HttpResponse:
    return live_page(
        request, seat, "adventures/base.html", {"table": access.random_table(seat, random_table_id)}, {}
    )


urlpatterns = [
    path("random-tables/", listing, name="random_tables"),
    path("random-tables/<int:random_table_id>/", show, name="random_table"),
]
