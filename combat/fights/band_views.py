"""What the GM does to a whole band at once, and the menu of one in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import action, as_panel, page
from characters.models import Character
from combat import access
from combat.fights import actions, melees
from combat.fights.board import board_of
from combat.fights.forms import WhoForm, people_in
from combat.models import Fight


@page
def menu(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> HttpResponse:
    """Thirty rows would each carry it, so it is fetched when it is wanted."""
    fight = access.fight_to_run(seat, fight_id)
    row = access.combatant_to_change(seat, fight_id, character_id)
    places = (place for rank in board_of(seat, fight).ranks for place in rank.places)
    place = next((each for each in places if each.character_id == character_id), None)
    context = as_panel(request, seat, {"title": str(row)}) | {"place": place, "fight_id": fight_id}
    return render(request, "combat/fights/menu.html", context)


def _chosen(request: HttpRequest, act: ActionContext, fight: Fight) -> list[Character]:
    form = WhoForm(request.POST, "Who", people_in(fight))
    valid(form)
    return form.chosen(act.seat)


@action
def change_sides(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    fight = access.fight_to_run(act.seat, fight_id)
    still_in = access.fighting(fight).filter(character__in=_chosen(request, act, fight))
    melees.change_sides(act, fight, [row.character for row in still_in])


@action
def take_out(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    fight = access.fight_to_run(act.seat, fight_id)
    actions.take_all_out(act, fight, _chosen(request, act, fight))


urlpatterns = [
    path("characters/<int:character_id>/menu/", menu, name="combatant_menu"),
    path("characters/change-sides/", change_sides, name="band_changes_sides"),
    path("characters/take-out/", take_out, name="take_band_out"),
]
