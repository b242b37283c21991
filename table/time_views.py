from collections.abc import Iterator

from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, path

from campaign.access import Seat
from campaign.clock import advance, standing_still
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.http import Panel, action, form_data, panel
from characters.harm.forms import TimeForm
from characters.models import Character
from parties.access import every_member, watched
from rules.clock import format_time, until_sunrise


@panel
def pass_time(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = TimeForm(form_data(request))

    def preview() -> list[str]:
        held = standing_still(seat, _on_screen(request, seat))
        aside = ["A fight that the party on screen is not in stands still meanwhile."] * bool(held)
        return [f"It will be {format_time(seat.now + form.cleaned_data['span'])}.", *aside]

    def do(act: ActionContext) -> None:
        advance(act, form.cleaned_data["span"], _on_screen(request, seat))

    return Panel("Pass time", "Pass", do, form, preview=preview, dice=True)


@action
def pass_night(request: HttpRequest, act: ActionContext) -> None:
    advance(act, until_sunrise(act.now), _on_screen(request, act.seat))


def _on_screen(request: HttpRequest, seat: Seat) -> Iterator[Character]:
    """Loaded only if there is a fight."""
    with untracked_reads():
        members = every_member(seat, watched(request, seat))
    yield from members


urlpatterns: list[URLPattern | URLResolver] = [
    path("time/", pass_time, name="pass_time"),
    path("time/sunrise/", pass_night, name="pass_night"),
]
