"""What players see of one NPC, in either game."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.http import Panel, form_data, panel
from characters import access
from characters.roster.forms import ShownForm
from combat import show_npc as combat_show_npc


@panel
def show_npc(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    seat.must_be_gm()
    form = ShownForm(form_data(request), initial={"shown": character.shown})
    return Panel(
        f"What players see of {character}",
        "Save",
        lambda act: combat_show_npc.show_npc(act, character, **form.cleaned_data),
        form,
    )


urlpatterns = [path("characters/<int:character_id>/shown/", show_npc, name="show_npc")]
