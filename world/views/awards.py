"""Each game's panel for awards, which here learns what night an award is for."""

from dataclasses import replace
from typing import cast

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.block import Act
from campaign.http import Panel, only_in, panel
from campaign.pages import number_in
from characters.access import at_hand, picked
from characters.pool.forms.play import GrantForm
from characters.pool.views import grants
from parties.forms.awards import AwardForm
from parties.views import awards
from world import night_awards, nights_access
from world.models.nights import Night


@panel
def award_xp(request: HttpRequest, seat: Seat) -> Panel:
    """It is for a night if it was opened from that night's record, or pays for hours of play."""
    built, named = awards.award(request, seat), _named_night(request, seat)
    form = cast(AwardForm, built.form)

    def do(act: Act) -> None:
        hours = form.cleaned_data["hours"]
        names = _names(seat, [pk for pk in form.cleaned_data["who"] if form.xp(pk) > 0])
        if night := named or (night_awards.latest(seat) if hours else None):
            night_awards.claim(act, night, names)
        elif hours:
            night_awards.check_evening(act, names, form.why())
        built.do(act)

    return replace(built, do=do)


@panel
def grant_points(request: HttpRequest, seat: Seat) -> Panel:
    built, night = grants.grant_points(request, seat), _named_night(request, seat)

    def do(act: Act) -> None:
        given = cast(GrantForm, built.form).cleaned_data
        gain = max(given["skill_points"] or 0, given["attribute_points"] or 0) > 0
        if night:
            night_awards.claim(act, night, _names(seat, given["who"] if gain else []))
        built.do(act)

    return replace(built, do=do)


def _named_night(request: HttpRequest, seat: Seat) -> Night | None:
    return nights_access.night(seat, number_in(request, "night")) if "night" in request.GET else None


def _names(seat: Seat, ids: list[int]) -> list[str]:
    return [each.name for each in picked(at_hand(seat), ids)]


urlpatterns = [
    only_in("tnt", [path("award/", award_xp, name="award_xp")]),
    only_in("pool", [path("pool/points/grant/", grant_points, name="grant_points")]),
]
