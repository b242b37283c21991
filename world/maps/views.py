from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import path

from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.forms import SwitchForm, valid
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import live_page
from parties.access import party
from world.access import pages
from world.maps import access, actions
from world.maps.forms import ChangeMapForm, ChangePinForm, MapForm, NewPinForm, SpotForm


@page
def listing(request: HttpRequest, seat: Seat) -> HttpResponse:
    context = {"maps": access.maps(seat)}
    return live_page(request, seat, "world/maps/list.html", context, {"#shelf": {"world"}})


@page
def show(request: HttpRequest, seat: Seat, map_id: int) -> HttpResponse:
    chart = one(access.maps(seat), pk=map_id)
    context = {
        "map": chart,
        "pins": cache(lambda: access.shown_pins(seat, chart)),
        "marks": cache(lambda: access.party_marks(seat, chart)),
    }
    regions = {name: {"world", "parties"} for name in ("#title", "#picture", "#pins", "#key")}
    return live_page(request, seat, "world/maps/map.html", context, regions)


@panel
def add(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    form = MapForm(form_data(request), request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        return GoTo(actions.add_map(act, **_with_secret(form.cleaned_data)).get_absolute_url())

    return Panel("New map", "Add the map", do, form)


@panel
def change(request: HttpRequest, seat: Seat, map_id: int) -> Panel:
    chart = access.map_to_change(seat, map_id)
    stored = {"name": chart.name, "shown": not chart.secret}
    form = ChangeMapForm(form_data(request), stored, request.FILES or None)

    def do(act: ActionContext) -> None:
        fields = _with_secret(stored | form.changes())
        actions.change_map(act, chart, picture=form.cleaned_data["picture"], **fields)

    return Panel("Edit the map", "Save", do, form)


@action
def share(request: HttpRequest, act: ActionContext, map_id: int) -> None:
    chart = access.map_to_change(act.seat, map_id)
    actions.change_map(act, chart, chart.name, secret=not valid(SwitchForm(request.POST))["on"])


@panel
def delete(request: HttpRequest, seat: Seat, map_id: int) -> Panel:
    chart = access.map_to_change(seat, map_id)

    def do(act: ActionContext) -> GoTo:
        actions.delete_map(act, chart)
        return go_to(seat, "maps")

    intro = "Its pins go with it, and their pages stay. This cannot be undone."
    return Panel(f"Delete “{chart}”?", "Delete the map", do, intro=intro)


@panel
def place_pin(request: HttpRequest, seat: Seat, map_id: int) -> Panel:
    chart = access.map_to_change(seat, map_id)
    spot = SpotForm(request.GET)
    form = NewPinForm(form_data(request), initial=spot.cleaned_data if spot.is_valid() else {})
    form.offer_pages(seat)
    return Panel(
        "New pin",
        "Place it",
        lambda act: actions.place_pin(act, chart, **_with_secret(form.cleaned_data)),
        form,
    )


@panel
def change_pin(request: HttpRequest, seat: Seat, pin_id: int) -> Panel:
    pin = access.pin_to_change(seat, pin_id)
    # A link to another GM's private note is not offered, and so must not count as removed.
    linked = pin.page_id if pin.page_id and pages(seat).filter(pk=pin.page_id).exists() else None
    form = ChangePinForm(form_data(request), {"label": pin.label, "page_id": linked, "shown": not pin.secret})
    form.offer_pages(seat)

    def do(act: ActionContext) -> None:
        actions.change_pin(act, pin, **_with_secret(form.changes()))

    return Panel("Edit the pin", "Save", do, form, template="world/maps/pin_panel.html", context={"pin": pin})


@action
def share_pin(request: HttpRequest, act: ActionContext, pin_id: int) -> None:
    pin = access.pin_to_change(act.seat, pin_id)
    actions.change_pin(act, pin, secret=not valid(SwitchForm(request.POST))["on"])


@action
def move_pin(request: HttpRequest, act: ActionContext, pin_id: int) -> None:
    actions.move_pin(act, access.pin_to_change(act.seat, pin_id), **valid(SpotForm(request.POST)))


@panel
def delete_pin(request: HttpRequest, seat: Seat, pin_id: int) -> Panel:
    pin = access.pin_to_change(seat, pin_id)
    intro = "Any page that it links to stays. This cannot be undone."
    return Panel(f"Delete “{pin}”?", "Delete the pin", lambda act: actions.delete_pin(act, pin), intro=intro)


@action
def mark_party(request: HttpRequest, act: ActionContext, map_id: int, party_number: int) -> None:
    chart = access.map_to_change(act.seat, map_id)
    actions.mark_party(act, chart, party(act.seat, party_number), **valid(SpotForm(request.POST)))


@action
def unmark_party(request: HttpRequest, act: ActionContext, map_id: int, party_number: int) -> None:
    actions.unmark_party(act, access.map_to_change(act.seat, map_id), party(act.seat, party_number))


def _with_secret(fields: dict[str, Any]) -> dict[str, Any]:
    """The forms ask whether to show it, so that a box that is not sent leaves it secret."""
    others = {name: value for name, value in fields.items() if name != "shown"}
    return others | {"secret": not fields["shown"]} if "shown" in fields else others


urlpatterns = [
    path("world/maps/", listing, name="maps"),
    path("world/maps/new/", add, name="add_map"),
    path("world/maps/<int:map_id>/", show, name="map"),
    path("world/maps/<int:map_id>/edit/", change, name="change_map"),
    path("world/maps/<int:map_id>/share/", share, name="share_map"),
    path("world/maps/<int:map_id>/delete/", delete, name="delete_map"),
    path("world/maps/<int:map_id>/pins/new/", place_pin, name="place_pin"),
    path("world/maps/<int:map_id>/parties/<int:party_number>/mark/", mark_party, name="mark_party"),
    path("world/maps/<int:map_id>/parties/<int:party_number>/unmark/", unmark_party, name="unmark_party"),
    path("world/pins/<int:pin_id>/edit/", change_pin, name="change_pin"),
    path("world/pins/<int:pin_id>/share/", share_pin, name="share_pin"),
    path("world/pins/<int:pin_id>/move/", move_pin, name="move_pin"),
    path("world/pins/<int:pin_id>/delete/", delete_pin, name="delete_pin"),
]
