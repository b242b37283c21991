"""A round's press, in a fight that has no GM."""

from django import forms
from django.http import HttpRequest
from django.urls import path

from adventures.adventuring import adventuring
from adventures.fight_orders import WORDS, Order
from adventures.narrator.solos import solo_of
from campaign.engine.context import ActionContext, players_only
from campaign.forms import WholeField, valid
from campaign.http import action

_MOST = 10**15


class OrderForm(forms.Form):
    order = forms.ChoiceField(choices=[(word, word) for word in WORDS])
    fight = WholeField(1, _MOST)
    round = WholeField(1, _MOST)
    character = WholeField(0, _MOST, required=False)
    item = WholeField(0, _MOST, required=False)
    rival = WholeField(0, _MOST, required=False)
    skill = forms.CharField(required=False, max_length=80)


@players_only
def give_order(act: ActionContext, order: Order) -> None:
    solo = solo_of(act.seat)
    adventuring(act.seat).narrating.give_order(act, solo, order)
    solo.save()


@action
def order(request: HttpRequest, act: ActionContext) -> None:
    solo_of(act.seat)
    given = valid(OrderForm(request.POST))
    ids = {name: given[name] or 0 for name in ("fight", "round", "character", "item", "rival")}
    give_order(act, Order(given["order"], skill=given["skill"] if "skill" in request.POST else None, **ids))


urlpatterns = [path("solo/fight/", order, name="solo_fight")]
