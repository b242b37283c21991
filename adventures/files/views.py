"""Uploading and downloading adventures."""

from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest
from django.urls import path

from adventures import access
from adventures.files import actions
from adventures.files.packing import write_file
from adventures.files.reading import MOST_PICTURES, MOST_ZIP_MB
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import beside
from campaign.forms import NameField
from campaign.http import GoTo, Panel, form_data, page, panel
from plumbing.file_names import safe_name
from rules.adventures.limits import MOST_PLACES

_TYPES = {".md": "text/markdown; charset=utf-8", ".zip": "application/zip"}


class UploadForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose a file first.", "empty": "The file is empty."},
        help_text=f"Up to {MOST_PLACES:,} places, {MOST_PICTURES} pictures and {MOST_ZIP_MB} MB.",
    )
    story = NameField(required=False, help_text="Only for a Twine archive. Left empty, its first story.")


@panel
def upload(request: HttpRequest, seat: Seat) -> Panel:
    access.must_prepare(seat)
    form = UploadForm(form_data(request), request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        file = form.cleaned_data["file"]
        with beside("file"):
            row, notes = actions.upload(act, file, file.name, form.cleaned_data["story"])
        if notes:
            messages.info(request, " ".join(notes))
        return GoTo(row.get_absolute_url())

    intro = (
        "Markdown, a Twine story (Twee or HTML), numbered paragraphs, a One Page Dungeon file (JSON), "
        "or a zip: one that was downloaded from here, or a folder with the Markdown and its pictures. "
        "Nothing that this campaign has is changed."
    )
    return Panel("Upload an adventure", "Upload it", do, form, intro)


@page
def download(request: HttpRequest, seat: Seat, adventure_id: int) -> FileResponse:
    row = access.adventure(seat, adventure_id)
    out, stem = TemporaryFile(), safe_name(row.title)  # noqa: SIM115 (the response closes it)
    ending = write_file(seat, row, stem, out)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=stem + ending, content_type=_TYPES[ending])


urlpatterns = [
    path("adventures/upload/", upload, name="upload_adventure"),
    path("adventures/<int:adventure_id>/download/", download, name="download_adventure"),
]
