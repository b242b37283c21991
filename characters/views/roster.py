from functools import partial

from django.http import HttpRequest, HttpResponse

from campaign.access import Seat
from campaign.http import Panel, page, panel, sent
from campaign.models import Membership
from campaign.pages import live_page
from characters import access
from characters.actions import roster
from characters.figures import Figure, figures
from characters.forms.roster import PlayerForm


@page
def characters(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"party": partial(_party, seat), "drafts": access.drafts(seat)}
    regions = {"#roster": {"characters", "campaign", "members"}}
    return live_page(request, seat, "characters/roster.html", context, regions)


@panel
def give_character(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character(seat, character_id)
    seat.must_be_gm()
    form = PlayerForm(sent(request), seat, initial={"player_id": character.player_id})
    return Panel(
        f"Who plays {character}?",
        "Give",
        lambda act: roster.give_character(act, character, **form.cleaned_data),
        form,
    )


def _party(seat: Seat) -> list[tuple[Figure, Membership | None]]:
    players = roster.players(seat)
    return [
        (each, players.get(each.character.player_id or 0)) for each in figures(seat, access.in_play(seat))
    ]
