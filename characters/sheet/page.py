"""A sheet's tabs, in any game. Each is a page of its own, under the one header that `sheet_page` draws."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.http import page
from campaign.live.pages import Regions, live_page
from characters import access
from characters.models import Character
from characters.saves.pending import waiting

# House rules are the campaign app's rows, and the seats say who plays it.
TOPICS = {"magic", "religions", "characters", "campaign", "members"}


@dataclass(frozen=True)
class SheetPage:
    """A game's sheet: its first tab, the template that tabs extend, its live regions, and what they read."""

    first_tab: Callable[[Character], str]
    base: str
    regions: Regions
    context: Callable[[Seat, Character], object] = lambda seat, character: None


def sheet_page(
    request: HttpRequest, seat: Seat, character: Character, template: str, **more: Any
) -> HttpResponse:
    """`template` extends its game's base, and has a live partial named `tab`."""
    frame = seat.game.sheet
    context = {
        "character": character,
        "sheet_data": frame.context(seat, character),
        "sheet_base": frame.base,
        "owns": access.owns(seat, character),
        "controls": access.controls(seat, character),
        "pending": SimpleLazyObject(lambda: waiting(seat, character)),
        **more,
    }
    return live_page(request, seat, template, context, {**frame.regions, "#tab": TOPICS})


@page
def sheet(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    return sheet_page(request, seat, character, seat.game.sheet.first_tab(character))
