"""Points from the GM. `world.nights.award_views` serves the panel."""

from django.http import HttpRequest

from campaign.access import Seat
from campaign.engine.perform import ActionContext
from campaign.forms import offer
from campaign.http import Panel, form_data
from characters import access
from characters.pool import grants
from characters.pool.play_forms import GrantForm, at_hand, people


def grant_points(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    figures = at_hand(seat)
    party = [each.character.pk for each in figures if not each.character.npc]
    form = GrantForm(form_data(request), initial={"who": request.GET.getlist("who") or party})
    offer(form, "who", people(figures))

    def do(act: ActionContext) -> None:
        data = form.cleaned_data
        chosen = access.picked(access.at_hand(seat), data["who"])
        grants.grant_points(
            act, chosen, data["reason"], data["skill_points"] or 0, data["attribute_points"] or 0
        )

    intro = "Each one chosen gets this many, and spends them on the sheet."
    return Panel("Grant points", "Grant", do, form, intro)
