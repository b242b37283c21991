"""A map that is a picture: the page on which the GM outlines it, and the pieces that a party is sent."""

import re

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path
from django.utils.functional import SimpleLazyObject

from adventures import access
from adventures.adventuring import adventuring
from adventures.loading import load
from adventures.maps import outlining, tiles
from adventures.maps.cutting import cut
from adventures.maps.picture_chart import draw_for_outlining, layout_of, party_pieces, picture_of
from adventures.maps.polygons import Polygon
from adventures.maps.secret_ways import secret_ways, uncovered
from adventures.play.delve import delve_of
from adventures.topics import MAP
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, go_to, page, panel
from campaign.live.pages import live_page, number_in
from parties.access import party
from world.pictures.upload import PictureForm, keep

_CORNERS = re.compile(r"(?:-?[0-9]{1,6},-?[0-9]{1,6} ){3,200}")


class ShapeForm(forms.Form):
    """No `place` means a new one, and a `to` means a cover. `on` is the picture that the page showed."""

    place = forms.IntegerField(required=False, min_value=1)
    to = forms.IntegerField(required=False, min_value=0)
    name = forms.CharField(required=False)
    on = forms.IntegerField(required=False)
    undrawn = forms.BooleanField(required=False)
    points = forms.CharField(required=False)

    def clean_points(self) -> Polygon | None:
        text = self.cleaned_data["points"]
        if text and not _CORNERS.fullmatch(f"{text} "):
            raise forms.ValidationError("A shape has from 3 to 200 corners, each as x,y in whole pixels.")
        return tuple((int(x), int(y)) for x, y in (each.split(",") for each in text.split())) or None


@page
def outlines(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    row = access.adventure(seat, adventure_id)
    picture, adventure = picture_of(row), load(row)
    if picture:
        tiles.warm(picture)
    ways = secret_ways(adventure)
    context = {
        "adventure": row,
        "picture": picture,
        "places": adventure.places,
        "bare": sum(not place.outline for place in adventure.places),
        "ways": ways,
        "uncovered": sum(way.points is None for way in ways),
        "plain": bool(uncovered(adventure)),
        "chart": picture and SimpleLazyObject(lambda: draw_for_outlining(adventure, picture)),
    }
    names = ("#head", "#shapes", "adventures/maps/outlines_base.html")
    return live_page(request, seat, "adventures/maps/outlines.html", context, {it: {MAP} for it in names})


@panel
def upload(request: HttpRequest, seat: Seat, adventure_id: int) -> Panel:
    row, form = access.adventure(seat, adventure_id), PictureForm(form_data(request), request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        outlining.set_picture(act, row, keep(act, form.cleaned_data["picture"]))
        return go_to(seat, "map_outlines", row.pk)

    if picture_of(row):
        intro = "The outlines stretch to fit the new picture. Look them over before you play on."
        return Panel("Replace the picture", "Replace it", do, form, intro)
    intro = "You then drag a rectangle round each place. Players get only the places that they reach."
    return Panel("Use a picture as the map", "Upload", do, form, intro)


@action
def remove(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    outlining.remove_picture(act, access.adventure(act.seat, adventure_id))


@action
def shape(request: HttpRequest, act: ActionContext, adventure_id: int) -> None:
    row, given = access.adventure(act.seat, adventure_id), valid(ShapeForm(request.POST))
    if given["on"] not in (None, row.picture_id):
        raise Refusal("The picture has been changed since. Draw that again.")
    if given["place"] and given["to"] is not None:
        outlining.cover(act, row, given["place"], given["to"], () if given["undrawn"] else given["points"])
    elif given["place"]:
        outlining.outline(act, row, given["place"], given["points"])
    elif given["points"]:
        outlining.outline_new_place(act, row, given["points"], given["name"])
    else:
        raise Refusal("Draw a shape first.")


@page
def sample(request: HttpRequest, seat: Seat, adventure_id: int) -> HttpResponse:
    """A place as a party would get it that had been nowhere else and found nothing."""
    row = access.adventure(seat, adventure_id)
    layout, picture = layout_of(row), picture_of(row)
    if not (layout and picture):
        raise Http404
    number = number_in(request, "place") if "place" in request.GET else next(iter(layout.outlines))
    if number not in layout.outlines:
        raise Http404
    exits = [way for way in layout.adventure.exits(layout.adventure.by_number[number]) if not way.secret]
    return HttpResponse(cut(picture, layout.pieces({number: exits})[number]), content_type="image/jpeg")


@page
def piece(request: HttpRequest, seat: Seat, party_number: int) -> HttpResponse:
    """Only one that is on the party's map at this moment."""
    adventuring(seat)
    if delve := delve_of(seat, party(seat, party_number)):
        row = delve.marker.run.adventure
        layout, picture = layout_of(row), picture_of(row)
        if layout and picture and (found := party_pieces(delve, layout).get(request.GET.get("piece", ""))):
            return HttpResponse(cut(picture, found[1]), content_type="image/jpeg")
    raise Http404


_MAP = "adventures/<int:adventure_id>/picture/"
urlpatterns = [
    path("parties/<int:party_number>/delve/map/", piece, name="map_piece"),
    path(_MAP, outlines, name="map_outlines"),
    path(f"{_MAP}upload/", upload, name="upload_map_picture"),
    path(f"{_MAP}remove/", remove, name="remove_map_picture"),
    path(f"{_MAP}shape/", shape, name="draw_map_shape"),
    path(f"{_MAP}sample/", sample, name="map_sample"),
]
