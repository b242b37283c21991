"""Playing with no GM."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from adventures.models import Solo
from adventures.narrator import choices
from adventures.narrator.solos import QUIET_MINUTES, solo_of, the_delve
from adventures.narrator.story import Tale
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import WholeField, valid
from campaign.http import Panel, action, page, panel
from campaign.live.pages import number_in

_STUCK = " No way leads on, so all that was won and lost goes home."
_FORFEIT = " Nobody in the party keeps any XP, gold or finds. Wounds, losses and deaths still go home."


class ChoiceForm(forms.Form):
    turn = WholeField(0, 10**15)
    choice = forms.CharField(required=False, max_length=40)


@action
def choose(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    given = valid(ChoiceForm(request.POST))
    choices.choose(act, given["turn"], given["choice"])


@action
def go_on(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    choices.go_on(act, valid(ChoiceForm(request.POST))["turn"])


@action
def roll_all(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    choices.roll_all(act)


@action
def turn_back(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    choices.turn_back(act, valid(ChoiceForm(request.POST))["turn"])


@panel
def give_up(request: HttpRequest, seat: Seat) -> Panel:
    solo, intro = solo_of(seat), "The adventure ends here."
    if solo.is_under_way and solo.purpose == Solo.Purpose.OUTING:
        intro += _STUCK if choices.is_stuck(solo, the_delve(seat)) else _FORFEIT
    intro += " To come back to it later, just leave the page: it will wait."
    if solo.is_under_way and choices.votes_to_give_up(seat, solo):
        intro += f" Giving up takes more than half of the votes, not counting anyone away for {QUIET_MINUTES}"
        intro += " minutes."
        return Panel("Give up?", "Vote to give up", choices.give_up, intro=intro)
    return Panel("Give up?", "Give up", choices.give_up, intro=intro)


@page
def story(request: HttpRequest, seat: Seat) -> HttpResponse:
    first = number_in(request, "from") if "from" in request.GET else 0
    tale = Tale(seat, solo_of(seat), first)
    return render(
        request, "adventures/narrator/story.html", {"seat": seat, "campaign": seat.campaign, "tale": tale}
    )


urlpatterns = [
    path("solo/story/", story, name="solo_story"),
    path("solo/give-up/", give_up, name="solo_give_up"),
    path("solo/choose/", choose, name="solo_choose"),
    path("solo/go-on/", go_on, name="solo_go_on"),
    path("solo/roll-all/", roll_all, name="solo_roll_all"),
    path("solo/turn-back/", turn_back, name="solo_turn_back"),
]
