"""Choosing anyone's picture, and serving those of the GM's own."""

from copy import copy

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path

from campaign import pictures
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import Panel, page, panel
from characters import access
from characters.faces import actions
from characters.faces.drawing import VERSION, emblem_file, emblem_of
from characters.faces.forms import MONSTER, TEMPLATE, PictureForm
from characters.faces.kinds import stem
from characters.models import Character, KindPicture, Shown
from characters.sheet.story import PORTRAIT
from rules.emblems import EMBLEMS


@page
def monster_portrait(request: HttpRequest, seat: Seat) -> HttpResponseBase:
    """A player gets a picture only while someone who is not hidden has it."""
    version = request.GET.get("v", "")
    if len(version) != VERSION or not version.isalnum():
        raise Http404
    wanted = {"campaign": seat.campaign, "portrait__startswith": version}
    bearers = Character.objects.filter(**wanted)
    found: Character | KindPicture | None = bearers.exclude(shown=Shown.HIDDEN).first()
    if found is None and seat.is_gm:
        found = KindPicture.objects.filter(**wanted).first() or bearers.first()
    if found is None and request.GET.get("or") in EMBLEMS:
        return HttpResponse(emblem_file(request.GET["or"]), content_type="image/svg+xml")
    if found is None:
        raise Http404
    return pictures.send(seat.campaign.pk, found.portrait, version)


@panel
def change_portrait(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    plain, kind = copy(character), stem(character.name)
    plain.emblem = ""
    limits = MONSTER if character.is_creature else PORTRAIT
    form = PictureForm(request, (character.portrait, character.emblem), emblem_of(plain), limits)
    if seat.is_gm and character.npc and (character.is_creature or kind != character.name):
        label = f"For every {kind} in this campaign"
        form.fields["every"] = forms.BooleanField(required=False, label=label, initial="every" in request.GET)
        form.order_fields(["every"])

    def do(act: ActionContext) -> None:
        picture = form.chosen(act)
        if form.cleaned_data.get("every"):
            actions.set_picture_of_kind(act, character.name, picture)
        actions.set_picture(act, act.reload(character), picture)

    return Panel(f"A portrait of {character}", "Use this picture", do, form, template=TEMPLATE)


urlpatterns = [
    path("portraits/", monster_portrait, name="monster_portrait"),
    path("characters/<int:character_id>/portrait/change/", change_portrait, name="change_portrait"),
]
