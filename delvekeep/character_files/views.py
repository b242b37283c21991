"""Uploading and downloading a Tunnels & Trolls character."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.http import GoTo, Panel, form_data, page, panel
from characters import access
from characters.creation.existing import UploadForm
from characters.creation.files import as_download
from characters.landing import after_making
from delvekeep.character_files import actions
from rules import tnt


@panel
def upload(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = UploadForm(form_data(request), seat, files=request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        return after_making(act, actions.upload(act, form.cleaned_data["file"], **form.owner()))

    intro = "A Delvekeep character file of up to 5 MB, such as one downloaded from a sheet's menu."
    return Panel("Upload a character", "Add the character", do, form, intro)


@page
def download(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if character.is_creature:
        return redirect(character)
    return as_download(character, tnt.write_character(actions.for_file(seat, character)))


urlpatterns = [
    path("characters/upload/", upload, name="upload_character"),
    path("characters/<int:character_id>/file/", download, name="download_character"),
]
