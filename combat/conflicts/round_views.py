from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.deadlines.views import fight_panel
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import WholeField, valid
from campaign.http import Panel, action, panel
from characters.access import must_control
from combat.conflicts import access, rounds
from combat.models import Conflict

_ANY = 2**62


class RoundForm(forms.Form):
    """`round` is as the page had it."""

    round = WholeField(1, _ANY)
    rival = WholeField(1, _ANY, required=False)


def _rival_id(request: HttpRequest, conflict: Conflict) -> int | None:
    given = valid(RoundForm(request.GET.dict() | request.POST.dict()))
    if given["round"] != conflict.round:
        raise Refusal("The conflict has moved on since, so nothing was done.")
    return int(given["rival"]) if given["rival"] else None


@action
def ready(request: HttpRequest, act: ActionContext, contender_id: int) -> None:
    contender = access.contender(act.seat, contender_id)
    must_control(act.seat, contender.character)
    rival = _rival_id(request, contender.conflict)
    rounds.get_ready(act, contender, access.contender(act.seat, rival) if rival else None)


@action
def fight_round(request: HttpRequest, act: ActionContext, conflict_id: int) -> None:
    conflict = access.conflict(act.seat, conflict_id)
    act.seat.must_be_gm()
    _rival_id(request, conflict)
    rounds.fight_round(act, conflict)


@panel
def pace(request: HttpRequest, seat: Seat, conflict_id: int) -> Panel:
    return fight_panel(request, seat, access.conflict(seat, conflict_id).pk)


urlpatterns = [
    path("pool/contenders/<int:contender_id>/ready/", ready, name="contender_ready"),
    path("pool/conflicts/<int:conflict_id>/round/", fight_round, name="conflict_round"),
    path("pool/conflicts/<int:conflict_id>/by-post/", pace, name="pace_conflict"),
]
