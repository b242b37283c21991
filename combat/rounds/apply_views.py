"""Applying rounds, and ending a fight, which may apply its last."""

from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import WholeField
from campaign.http import Panel, action, form_data, panel
from combat import access
from combat.fights import endings
from combat.fights.forms import EndingForm
from combat.rounds import apply, runs
from combat.rounds.melee import melee


@action
def apply_round(request: HttpRequest, act: ActionContext, fight_id: int, round_number: int) -> None:
    apply.apply_round(act, access.round_to_run(act.seat, fight_id, round_number))


class RunForm(forms.Form):
    rounds = WholeField(1, runs.MOST_ROUNDS, initial=10, label="Run up to this many rounds")


@panel
def run_rounds(request: HttpRequest, seat: Seat, fight_id: int, round_number: int) -> Panel:
    fight, form = access.round_to_run(seat, fight_id, round_number), RunForm(form_data(request))
    intro = "Everyone keeps their declaration. It stops when someone falls or has a choice to make."
    return Panel(
        "Run several rounds",
        "Run",
        lambda act: runs.run_rounds(act, fight, form.cleaned_data["rounds"]),
        form,
        intro,
    )


@panel
def end_fight(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    fight = access.fight_to_run(seat, fight_id)
    now = melee(seat, fight)
    form = EndingForm(form_data(request), now, initial={"ending": endings.likely_ending(now).value})
    shot = any(row.spent or row.thrown for row in now.combatants.values())
    return Panel(
        "End the fight",
        "End it",
        lambda act: apply.end_fight(act, fight, **form.cleaned_data),
        form,
        dice=shot,
    )


urlpatterns = [
    path("end/", end_fight, name="end_fight"),
    path("rounds/<int:round_number>/apply/", apply_round, name="apply_round"),
    path("rounds/<int:round_number>/run/", run_rounds, name="run_rounds"),
]
