"""Starting and ending a GM's view as a player. Neither changes the campaign, so neither is an action."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import redirect
from django.urls import path, reverse

from campaign import access
from campaign.http import never_stored, own_seat, refuse
from campaign.members import view_as as members_view_as


@never_stored
def view_as(request: HttpRequest, campaign_id: int, member_id: int) -> HttpResponse:
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    try:
        members_view_as.start(request, access.member_to_view_as(seat, member_id))
    except PermissionDenied as error:
        return refuse(request, error)
    return _go(request, seat.campaign.get_absolute_url())


@never_stored
def view_as_self(request: HttpRequest, campaign_id: int) -> HttpResponse:
    own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    members_view_as.stop(request, campaign_id)
    return _go(request, reverse("people", args=[campaign_id]))


def _go(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponse(headers={"HX-Redirect": url}) if "HX-Request" in request.headers else redirect(url)


urlpatterns = [
    path("people/<int:member_id>/view-as/", view_as, name="view_as"),
    path("view-as-myself/", view_as_self, name="view_as_self"),
]
