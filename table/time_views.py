from django.http import HttpRequest
from django.urls import URLPattern, URLResolver, path

from campaign.access import Seat
from campaign.clock import advance
from campaign.engine.context import ActionContext
from campaign.http import Panel, action, form_data, panel
from characters.harm.forms import TimeForm
from rules.clock import format_time, until_sunrise


@panel
def pass_time(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = TimeForm(form_data(request))
    return Panel(
        "Pass time",
        "Pass",
        lambda act: advance(act, form.cleaned_data["span"]),
        form,
        preview=lambda: [f"It will be {format_time(seat.now + form.cleaned_data['span'])}."],
        dice=True,
    )


@action
def pass_night(request: HttpRequest, act: ActionContext) -> None:
    advance(act, until_sunrise(act.now))


urlpatterns: list[URLPattern | URLResolver] = [
    path("time/", pass_time, name="pass_time"),
    path("time/sunrise/", pass_night, name="pass_night"),
]
