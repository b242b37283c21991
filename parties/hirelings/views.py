"""Dismissing a hireling, who may be in the middle of a fight."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, panel
from characters.hooks import tnt_hooks
from parties import access
from parties.forms import EditHirelingForm, HirelingForm
from parties.hirelings import actions
from rules import tnt


@action
def dismiss(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    hireling = access.hireling(act.seat, character_id)
    actions.dismiss(act, hireling)
    tnt_hooks(act.seat).withdraw(act, hireling)


@panel
def hire(request: HttpRequest, seat: Seat, party_number: int) -> Panel:
    seat.must_be_gm()
    party, form = access.party(seat, party_number), HirelingForm(form_data(request))
    form.offer_players(seat)

    def creature() -> tnt.Creature:
        given = form.cleaned_data
        return tnt.Creature(given["name"], given["mr"], armour=given["armour"])

    return Panel(
        "A hireling",
        "Hire",
        lambda act: actions.hire(act, party, creature(), form.cleaned_data["player_id"]),
        form,
        "A hireling fights and saves with the party, and earns no XP.",
        lambda: [f"{creature().name} rolls {tnt.work_out(creature(), seat.book).melee} in a fight."],
    )


@panel
def edit_hireling(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    hireling = access.hireling(seat, character_id)
    seat.must_be_gm()
    form = EditHirelingForm(form_data(request), hireling)
    form.offer_players(seat)
    return Panel(f"Edit {hireling}", "Save", lambda act: actions.edit(act, hireling, **form.changes()), form)


urlpatterns = [
    path("hirelings/<int:character_id>/dismiss/", dismiss, name="dismiss_hireling"),
    path("parties/<int:party_number>/hire/", hire, name="hire"),
    path("hirelings/<int:character_id>/", edit_hireling, name="edit_hireling"),
]
