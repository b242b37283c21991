"""Pages for paper. Each game draws its own, from its slots `print_sheet` and `print_party`."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from campaign.access import Seat
from campaign.http import page
from characters import access
from characters.models import Character
from parties import access as parties
from parties.overview import Overview

# Each size of type, after the most members that it fits on one page.
SIZES = ((6, "roomy"), (10, "close"))


@page
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return redirect(character)
    return _print(request, seat, "sheet", **sheet_context(seat, character))


def sheet_context(seat: Seat, character: Character) -> dict[str, object]:
    sheet_data = seat.game.sheet.context(seat, character)
    edges = [(pick, seat.book.edges.find(pick["edge"])) for pick in character.edges]
    return {"character": character, "sheet_data": sheet_data, "edges": edges}


@page
def party(request: HttpRequest, seat: Seat, party_number: int) -> HttpResponse:
    seat.must_be_gm()
    found = parties.party(seat, party_number)
    overview = Overview(seat, found, [found])
    size = next((name for most, name in SIZES if len(overview.characters) <= most), "crowded")
    return _print(request, seat, "party", overview=overview, party=found, size=size)


def _print(request: HttpRequest, seat: Seat, what: str, **context: object) -> HttpResponse:
    if not seat.game.prints:
        raise Http404
    template = f"games/{seat.game.key}/print_{what}.html"
    return render(request, template, {"seat": seat, "campaign": seat.campaign, **context})


urlpatterns = [
    path("characters/<int:character_id>/print/", sheet, name="print_sheet"),
    path("parties/<int:party_number>/print/", party, name="print_party"),
]
