"""Typing in a character."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.http import GoTo, Panel, form_data, panel
from characters.creation.actions import bring_in
from characters.creation.existing_forms import PaperForm


@panel
def type_in(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = PaperForm(form_data(request), seat)
    return Panel(
        "Type in a character",
        "Add the character",
        lambda act: GoTo(bring_in(act, form.hero(), "typed in", **form.owner()).get_absolute_url()),
        form,
        intro="Copy the paper sheet as it stands. Its scores already include the level-ups for its XP.",
        template="characters/creation/type_in.html",
    )


urlpatterns = [path("characters/type-in/", type_in, name="type_in_character")]
