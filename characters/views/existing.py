"""Typing in, uploading and downloading a character."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign.access import Seat
from campaign.http import GoTo, Panel, page, panel, sent
from characters import access
from characters.actions.edits import bring_in_existing
from characters.figures import figure
from characters.forms.existing import PaperForm, UploadForm
from rules import tnt


@panel
def type_in(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = PaperForm(sent(request), seat)
    return Panel(
        "Type in a character",
        "Add the character",
        lambda act: GoTo(bring_in_existing(act, form.hero(), "typed in", **form.owner()).get_absolute_url()),
        form,
        intro="Copy the paper sheet as it stands. Its scores already include the level-ups for its XP.",
        template="characters/type_in.html",
    )


@panel
def upload(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = UploadForm(sent(request), seat, files=request.FILES or None)
    return Panel(
        "Upload a character",
        "Add the character",
        lambda act: GoTo(
            bring_in_existing(act, form.cleaned_data["file"], "uploaded", **form.owner()).get_absolute_url()
        ),
        form,
        intro="A Delvekeep character file of up to 1 MB, such as one downloaded from a sheet's menu.",
    )


@page
def download(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return redirect(character)
    name = slugify(character.name, allow_unicode=True) or "character"
    nature = tuple(character.tags) if seat.is_gm else ()
    hero = replace(figure(seat, character).hero, level_taken=character.level_taken, nature=nature)
    return HttpResponse(
        tnt.write_character(hero),
        content_type="application/json; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, f"{name}.json")},
    )


urlpatterns = [
    path("characters/type-in/", type_in, name="type_in_character"),
    path("characters/upload/", upload, name="upload_character"),
    path("characters/<int:character_id>/file/", download, name="download_character"),
]
