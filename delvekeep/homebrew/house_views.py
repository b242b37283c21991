"""The house rules, which everyone reads and GMs set."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import WholeField, valid
from campaign.http import action, page
from campaign.live.pages import live_page
from delvekeep.homebrew.house_rules import set_house_rule, switches


@page
def house_rules(request: HttpRequest, seat: Seat) -> HttpResponse:
    context, regions = {"switches": switches(seat).values()}, {"#switches": {"campaign"}}
    return live_page(request, seat, "delvekeep/homebrew/house_rules.html", context, regions)


@action
def set_rule(request: HttpRequest, act: ActionContext) -> None:
    act.seat.must_be_gm()
    name, form = request.POST.get("rule", ""), forms.Form(request.POST)
    switch = switches(act.seat).get(name)
    bounds = switch.bounds if switch else None
    form.fields["value"] = WholeField(*bounds) if bounds else forms.BooleanField(required=False)
    messages = form.fields["value"].error_messages
    messages["required"] = messages.get("invalid", "")
    set_house_rule(act, name, valid(form)["value"])


urlpatterns = [
    path("settings/house-rules/", house_rules, name="house_rules"),
    path("settings/house-rules/set/", set_rule, name="set_house_rule"),
]
