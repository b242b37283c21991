"""The sheet's Magic tab."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat
from campaign.http import page
from characters import access
from characters.models import Character, Effect
from characters.sheet.page import sheet_page
from magic.outcomes.places import QUESTION
from rules.clock import format_span


@page
def magic_tab(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    return sheet_page(
        request, seat, character, "magic/casting/tab.html", sustained=lambda: _sustained(seat, character)
    )


def _sustained(seat: Seat, caster: Character) -> list[tuple[Effect, str]]:
    effects = Effect.objects.filter(caster=caster, character__in=access.known(seat))
    seen = effects if seat.is_gm else effects.filter(secret=False)
    return [(each, _left(seat, each)) for each in seen.select_related("character")]


def _left(seat: Seat, effect: Effect) -> str:
    if effect.part == QUESTION:
        return effect.detail
    return "until it is ended" if effect.ends is None else f"{format_span(effect.ends - seat.now)} left"


urlpatterns = [path("characters/<int:character_id>/magic/", magic_tab, name="sheet_magic")]
