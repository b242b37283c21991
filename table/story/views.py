from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from campaign.access import Seat
from campaign.http import page


@page
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    return redirect("log", seat.campaign.pk)


urlpatterns = [path("story/", story, name="story")]
