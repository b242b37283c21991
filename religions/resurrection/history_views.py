"""The sheet's History tab, which spans experience and the temple's records."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.functional import SimpleLazyObject

from campaign.access import Seat
from campaign.http import page
from characters import access
from characters.advancement.actions import worded
from characters.advancement.chart import xp_chart
from characters.models import XpEntry
from characters.sheet.page import sheet_page
from religions.resurrection.hall import passages


@page
def history(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return redirect(character)
    entries = character.xp_log.all()
    return sheet_page(
        request,
        seat,
        character,
        "religions/resurrection/history_tab.html",
        xp_log=lambda: _with_totals(entries, character.xp),
        chart=SimpleLazyObject(lambda: xp_chart([each.amount for each in entries], character.xp)),
        level_ups=lambda: [(each, worded(each.gains)) for each in character.level_ups.order_by("-pk")],
        passages=SimpleLazyObject(lambda: passages(character)),
    )


def _with_totals(entries: Iterable[XpEntry], total: int) -> list[tuple[XpEntry, int]]:
    """Newest first, each with the total that it brought the character to."""
    rows = []
    for entry in reversed(list(entries)):
        rows.append((entry, total))
        total -= entry.amount
    return rows


urlpatterns = [path("characters/<int:character_id>/history/", history, name="sheet_history")]
