from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign import log
from campaign.access import Seat
from campaign.actions import undo as undoing
from campaign.block import Act
from campaign.forms import RewindForm
from campaign.http import Panel, action, page, panel, sent
from campaign.pages import number_in


@page
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    before = number_in(request, "before") if "before" in request.GET else None
    template = "components/log.html#page" if "HX-Request" in request.headers else "campaign/log.html"
    return render(request, template, {"seat": seat, "campaign": seat.campaign, "log": log.page(seat, before)})


@action
def undo(request: HttpRequest, act: Act, number: int) -> None:
    undoing.undo(act, log.event_to_read(act.seat, number))


@panel
def rewind(request: HttpRequest, seat: Seat, number: int) -> Panel:
    event = log.event_to_read(seat, number)
    seat.must_be_gm()
    move, blockers = undoing.plan(seat, event)
    form = RewindForm(sent(request), initial={"through": ",".join(str(each.number) for each in blockers)})
    return Panel(
        "Later steps rest on that",
        "Undo them all",
        lambda act: undoing.undo(act, event, form.numbers()),
        form,
        template="campaign/rewind.html",
        context={"move": log.entries(seat, move), "blockers": log.entries(seat, blockers)},
    )
