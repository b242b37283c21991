"""What the GM hands out at the table."""

from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.block import Act
from campaign.http import Panel, panel, sent
from characters import access
from characters.actions import harm
from table.forms import HarmForm


@panel
def harm_or_heal(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = HarmForm(sent(request), seat)

    def apply(act: Act) -> None:
        given = form.cleaned_data
        change = harm.hurt if given["change"] == "hurt" else harm.heal
        for character in access.picked(access.readable(seat), given["who"]):
            change(act, character, given["points"], given["attribute"], given["cause"])

    return Panel("Harm or heal", "Apply", apply, form)


urlpatterns = [
    path("harm/", harm_or_heal, name="harm"),
]
