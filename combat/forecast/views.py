"""The GM's forecast for a fight under way."""

from django import forms
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.forms import WholeField
from campaign.http import as_panel, page, refuse
from characters.loaded import load_characters
from combat import access
from combat.forecast import report
from rules.errors import RuleError
from rules.tnt.combat import Carried, Side
from rules.tnt.forecast import Entrant, Tactics


class ForecastForm(forms.Form):
    """What `combat/forecast/controls.html` draws, as `forecast_form`. Bind it even to an empty query."""

    tactics = forms.ChoiceField(
        choices=[(Tactics.MELEE.value, "Plain melee"), (Tactics.ALL_OUT.value, "All-out")], required=False
    )
    chance = WholeField(1, 99, required=False)

    @property
    def asked(self) -> tuple[Tactics, int | None]:
        """The last two arguments of `forecasting.report`. A field in error counts as empty."""
        self.is_valid()
        return Tactics(self.cleaned_data.get("tactics") or Tactics.MELEE), self.cleaned_data.get("chance")


@page
def fight_forecast(request: HttpRequest, seat: Seat, fight_id: int) -> HttpResponse:
    try:
        rows = list(access.fighting(access.fight_to_run(seat, fight_id)))
    except (RuleError, PermissionDenied) as error:
        return refuse(request, error)
    sides: dict[str, list[Entrant]] = {side: [] for side in Side}
    for row, each in zip(rows, load_characters(seat, (row.character for row in rows)), strict=True):
        sides[row.side].append(report.entrant(each, Carried.from_json(row.carried)))
    form = ForecastForm(request.GET)
    context = {
        **as_panel(request, seat, {"title": "Forecast"}),
        "forecast_form": form,
        "report": report.report(seat, sides[Side.PARTY], sides[Side.FOES], *form.asked),
    }
    only_figures = request.headers.get("HX-Target") == "forecast"
    template = "combat/forecast/report.html" if only_figures else "combat/forecast/fight.html"
    return render(request, template, context)


urlpatterns = [path("forecast/", fight_forecast, name="fight_forecast")]
