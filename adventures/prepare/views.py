"""The list of adventures, and the page on which one is written."""

from collections.abc import Iterable
from functools import partial
from typing import cast

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from adventures import access
from adventures.cues.scope import scope_of
from adventures.loading import load
from adventures.prepare import actions, editor_views, vocabulary
from adventures.prepare.forms import (
    AboutForm,
    ExitForm,
    NewAdventureForm,
    NewPlaceForm,
    PlaceForm,
    Suggesting,
    WayForm,
    WayOutForm,
)
from adventures.prepare.overview import Overview, cards
from adventures.topics import MAP
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from campaign.live.pages import Regions, live_page
from rules.adventures import values
from rules.adventures.check import condition_problem
from rules.adventures.conditions import read_condition

REGIONS: Regions = {
    "#head": {"adventures", "parties"},
    "#intro": {MAP},
    "adventures/prepare/place_buttons.html": {"adventures", "parties"},
    "adventures/prepare/chart_base.html": {MAP},
    "adventures/prepare/chart_marks.html": {MAP},
    "adventures/prepare/places.html": {MAP, "world"},
    "adventures/prepare/faults.html": {MAP, "world"},
    "adventures/tables/of_adventure.html": {MAP},
}


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    access.must_prepare(seat)
    context, regions = {"cards": partial(cards, seat)}, {"#shelf": {"adventures", "parties"}}
    return live_page(request, seat, "adventures/prepare/list.html", context, regions)


@page
def adventure(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    """With `?desk`, only what differs from one place to the next."""
    row = access.adventure(seat, adventure_id)
    context = {"adventure": row, "overview": Overview(seat, row, request.GET.get("place", ""))}
    if "desk" in request.GET:
        context |= {"seat": seat, "campaign": seat.campaign}
        return render(request, "adventures/prepare/opened.html", context)
    return live_page(request, seat, "adventures/prepare/adventure.html", context, REGIONS)


@panel
def new(request: HttpRequest, seat: Seat) -> Panel:
    access.must_prepare(seat)
    form = NewAdventureForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        start = values.Place(1, form.cleaned_data["heading"])
        row = actions.add_adventure(act, values.Adventure(form.cleaned_data["title"], places=(start,)))
        return GoTo(row.get_absolute_url())

    return Panel("New adventure", "Start writing", do, form)


@panel
def describe(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row = access.adventure(seat, adventure_id)
    form = AboutForm(form_data(request), row, vocabulary.table_names(seat, load(row)))

    def do(act: ActionContext) -> None:
        given = form.merged()
        actions.describe(act, row, given.pop("title"), given.pop("intro"), values.Pace(**given))

    return Panel("Title and pace", "Save", do, form, template="adventures/prepare/about.html")


@action
def delete(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    actions.delete_adventure(act, access.adventure(act.seat, adventure_id))


@panel
def new_place(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row, form = access.adventure(seat, adventure_id), NewPlaceForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        return GoTo(actions.add_place(act, row, form.cleaned_data["heading"]).get_absolute_url())

    return Panel("New place", "Add it", do, form)


@action
def write_place(request: HttpRequest, act: ActionContext, place_id: int) -> None:
    place = access.place(act.seat, place_id)
    form = PlaceForm(request.POST, {"heading": place.heading, "text": place.text})
    valid(form)
    actions.write_place(act, place, **form.merged())


@panel
def add_exit(request: HttpRequest, seat: Seat, place_id: int) -> Panel:
    place, form = access.place(seat, place_id), ExitForm(form_data(request))
    if not form.is_bound:
        whole = load(place.adventure)
        _suggest(form, "to", (each.heading for each in whole.places if each.number != place.number))
        _suggest(form, "condition", vocabulary.conditions(seat, whole))

    def do(act: ActionContext) -> None:
        _check_condition(seat, form)
        actions.add_exit(act, place, form.cleaned_data["to"], form.wanted(), form.way_back())

    return Panel(f"An exit from {place}", "Add the exit", do, form)


@panel
def add_way_out(request: HttpRequest, seat: Seat, place_id: int) -> Panel:
    place, form = access.place(seat, place_id), WayOutForm(form_data(request))
    if not form.is_bound:
        _suggest(form, "condition", vocabulary.conditions(seat, load(place.adventure)))

    def do(act: ActionContext) -> None:
        _check_condition(seat, form)
        actions.add_way_out(act, place, form.cleaned_data["ending"], form.wanted())

    return Panel(f"A way out from {place}", "Add the way out", do, form, "Taking it ends the adventure.")


@action
def make_start(request: HttpRequest, act: ActionContext, place_id: int) -> None:
    actions.make_start(act, access.place(act.seat, place_id))


@action
def delete_place(request: HttpRequest, act: ActionContext, place_id: int) -> None:
    actions.delete_place(act, access.place(act.seat, place_id))


def _suggest(form: forms.Form, field: str, names: Iterable[str]) -> None:
    cast(Suggesting, form.fields[field].widget).names = list(names)


def _check_condition(seat: Seat, form: WayForm) -> None:
    typed = form.cleaned_data["condition"]
    if typed and (problem := condition_problem(read_condition(typed), scope_of(seat))):
        raise Refusal(problem, "condition")


_PLACE = "adventures/places/<int:place_id>/"
urlpatterns = [
    path("adventures/", listing, name="adventures"),
    path("adventures/new/", new, name="new_adventure"),
    path("adventures/<int:adventure_id>/", adventure, name="adventure"),
    path("adventures/<int:adventure_id>/about/", describe, name="describe_adventure"),
    path("adventures/<int:adventure_id>/delete/", delete, name="delete_adventure"),
    path("adventures/<int:adventure_id>/places/new/", new_place, name="new_place"),
    path(_PLACE, write_place, name="write_place"),
    path(f"{_PLACE}exit/", add_exit, name="add_exit"),
    path(f"{_PLACE}way-out/", add_way_out, name="add_way_out"),
    path(f"{_PLACE}start/", make_start, name="make_start"),
    path(f"{_PLACE}delete/", delete_place, name="delete_place"),
    path(f"{_PLACE}preview/", editor_views.preview, name="preview_place"),
    path("cues/words/", editor_views.words, name="cue_words"),
    path("cues/check/", editor_views.check_cue, name="check_cue"),
]
