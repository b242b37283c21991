"""Dismissing a hireling, who may be in the middle of a fight."""

from django.http import HttpRequest
from django.urls import path

from campaign.engine.perform import ActionContext
from campaign.http import action
from combat.fights.actions import take_out
from combat.models import Combatant
from magic.casting.departures import stop_waiting
from parties import access
from parties.hirelings import actions


@action
def dismiss(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    hireling = access.hireling(act.seat, character_id)
    actions.dismiss(act, hireling)
    for combatant in Combatant.objects.filter(character=hireling, fight__ended=False):
        take_out(act, combatant)
    stop_waiting(act)


urlpatterns = [path("hirelings/<int:character_id>/dismiss/", dismiss, name="dismiss_hireling")]
