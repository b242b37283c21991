"""What players see of one NPC, in either game."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.http import Panel, form_data, panel
from characters import access
from characters.roster.forms import ShownForm
from combat.show_npc import show_npc


@panel
def show(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    seat.must_be_gm()
    form = ShownForm(form_data(request), initial={"shown": character.shown})
    title = f"What players see of {character}"
    return Panel(title, "Save", lambda act: show_npc(act, character, **form.cleaned_data), form)


urlpatterns = [path("characters/<int:character_id>/shown/", show, name="show_npc")]
