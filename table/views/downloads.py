"""What a member can take away."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.http import page


@page
def downloads(request: HttpRequest, seat: Seat) -> HttpResponse:
    return render(request, "table/downloads.html", {"seat": seat, "campaign": seat.campaign})


urlpatterns = [path("downloads/", downloads, name="downloads")]
