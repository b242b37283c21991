"""Dismissing a hireling, who may be in the middle of a fight."""

from django.http import HttpRequest
from django.urls import path

from campaign.block import Act
from campaign.http import action
from combat.actions.fights import take_out
from combat.models import Combatant
from magic.actions.departures import stop_waiting
from parties import access
from parties.actions import hirelings


@action
def dismiss(request: HttpRequest, act: Act, character_id: int) -> None:
    hireling = access.hireling(act.seat, character_id)
    hirelings.dismiss(act, hireling)
    for combatant in Combatant.objects.filter(character=hireling, fight__ended=False):
        take_out(act, combatant)
    stop_waiting(act)


urlpatterns = [path("hirelings/<int:character_id>/dismiss/", dismiss, name="dismiss_hireling")]
