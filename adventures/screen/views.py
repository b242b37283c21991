"""The GM's screen: reading another place, the scratch pad, and pinned pages."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from adventures.access import must_prepare
from adventures.play.delve import delve_of
from adventures.screen import notes
from adventures.screen.key import Key
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import ProseField, valid
from campaign.http import Panel, action, as_panel, form_data, page, panel
from campaign.live.pages import number_in
from parties.access import party, watched
from world import access as world
from world.wiki.picker import PageField, offer_pages


class PadForm(forms.Form):
    text = ProseField(notes.LONGEST_PAD, strip=False)
    was = ProseField(notes.LONGEST_PAD, strip=False)


class PinForm(forms.Form):
    page = PageField()


@page
def read_place(request: HttpRequest, seat: Seat, party_number: int) -> HttpResponse:
    """Nobody else is shown anything."""
    must_prepare(seat)
    delve = delve_of(seat, party(seat, party_number))
    place = delve.adventure.by_number.get(number_in(request, "place")) if delve else None
    if not (delve and place):
        raise Http404
    context = as_panel(request, seat, {"title": place.heading})
    return render(request, "adventures/screen/reading.html", {**context, "key": Key(delve, place)})


@action
def write_pad(request: HttpRequest, act: ActionContext) -> None:
    must_prepare(act.seat)
    notes.write_pad(act, **valid(PadForm(request.POST)))


@page
def pad_cues(request: HttpRequest, seat: Seat) -> HttpResponse:
    must_prepare(seat)
    return render(
        request,
        "adventures/screen/pad_cues.html",
        {"screen": notes.ScreenNotes(seat, watched(request, seat))},
    )


@panel
def pin_page(request: HttpRequest, seat: Seat) -> Panel:
    must_prepare(seat)
    form = PinForm(form_data(request))
    offer_pages(form, "page", seat)
    intro = "It stays at hand on the GM's screen, with its cues. Players are shown nothing."
    return Panel(
        "Pin a page",
        "Pin it",
        lambda act: notes.pin(act, world.page(seat, form.cleaned_data["page"])),
        form,
        intro,
    )


@action
def unpin_page(request: HttpRequest, act: ActionContext, page_id: int) -> None:
    notes.pin(act, world.page(act.seat, page_id), pinned=False)


urlpatterns = [
    path("parties/<int:party_number>/delve/read/", read_place, name="read_place"),
    path("screen/pad/", write_pad, name="write_pad"),
    path("screen/pad/cues/", pad_cues, name="pad_cues"),
    path("screen/pin/", pin_page, name="pin_page"),
    path("screen/pin/<int:page_id>/remove/", unpin_page, name="unpin_page"),
]
