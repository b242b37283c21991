"""Gathering a party before a run begins."""

from django.http import HttpRequest, HttpResponse

from adventures.models import Solo
from campaign.access import Seat


def gathering_page(request: HttpRequest, seat: Seat, solo: Solo) -> HttpResponse:
    return HttpResponse(solo.stage)
