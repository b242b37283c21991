from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaign.access import Seat
from campaign.engine import undo as engine_undo
from campaign.engine.context import ActionContext
from campaign.forms import RewindForm
from campaign.http import Panel, action, form_data, page, panel
from campaign.live.pages import number_in
from campaign.log import entries, feed, index, rounds


@page
def earlier(request: HttpRequest, seat: Seat) -> HttpResponse:
    before = number_in(request, "before") if "before" in request.GET else None
    template = "components/log.html#page" if "HX-Request" in request.headers else "campaign/log/page.html"
    left_off = number_in(request, "left") if "left" in request.GET else 0 if before else entries.mark_of(seat)
    # A search leads to one Event, which must not be folded away or left out.
    if "steps" in request.GET or (before and "HX-Request" not in request.headers):
        log = replace(entries.page(seat, before, left_off=left_off), asks="steps=1")
    else:
        log = feed.page(seat, before, left_off=left_off, preparation=feed.wants_preparation(request))
    return render(request, template, {"seat": seat, "campaign": seat.campaign, "log": log})


@page
def round_steps(request: HttpRequest, seat: Seat, number: int) -> HttpResponse:
    event = entries.event_to_read(seat, number)
    steps = rounds.steps_of(seat, [key]) if (key := index.round_of(event)) else [event]
    shown = entries.entries(seat, sorted(steps, key=lambda each: each.number))
    context = {"seat": seat, "campaign": seat.campaign, "entries": shown, "inside": True}
    return render(
        request, "components/entries.html", context | ({"read_only": True} if "read" in request.GET else {})
    )


@action
def undo(request: HttpRequest, act: ActionContext, number: int) -> None:
    engine_undo.undo(act, entries.event_to_read(act.seat, number))


@panel
def rewind(request: HttpRequest, seat: Seat, number: int) -> Panel:
    event = entries.event_to_read(seat, number)
    seat.must_be_gm()
    move, blockers = engine_undo.plan(seat, event)
    form = RewindForm(
        form_data(request), initial={"through": ",".join(str(each.number) for each in blockers)}
    )
    return Panel(
        "Later steps rest on that",
        "Undo them all",
        lambda act: engine_undo.undo(act, event, form.numbers()),
        form,
        template="campaign/log/rewind.html",
        context={"move": entries.entries(seat, move), "blockers": entries.entries(seat, blockers)},
    )
