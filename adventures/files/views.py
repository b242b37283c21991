"""Uploading, pasting and downloading adventures."""

from tempfile import TemporaryFile

from django import forms
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import render
from django.urls import path

from adventures import access
from adventures.files import actions
from adventures.files.packing import write_file
from adventures.files.reading import MOST_PICTURES, MOST_ZIP_MB
from adventures.files.understood import understood
from adventures.models import Adventure
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import beside
from campaign.engine.slow_queue import in_turn
from campaign.forms import NameField, ProseField, valid
from campaign.http import GoTo, Panel, form_data, never_stored, own_seat, page, panel, user_of
from campaign.listed_notices import tell_list
from plumbing.file_names import safe_name
from rules.adventures.limits import MOST_PLACES
from rules.errors import RuleError

# At three bytes a letter, it still fits in what a form may send.
LONGEST_PASTE = 750_000
_TYPES = {".md": "text/markdown; charset=utf-8", ".zip": "application/zip"}


class UploadForm(forms.Form):
    file = forms.FileField(
        error_messages={"required": "Choose a file first.", "empty": "The file is empty."},
        help_text=f"Up to {MOST_PLACES:,} places, {MOST_PICTURES} pictures and {MOST_ZIP_MB} MB.",
    )
    story = NameField(required=False, help_text="Only for a Twine archive. Left empty, its first story.")


class PasteForm(forms.Form):
    text = ProseField(
        LONGEST_PASTE,
        rows=18,
        help_text=f"Up to {LONGEST_PASTE:,} characters. Upload a longer one as a file.",
    )
    title = NameField(required=False, help_text="Left empty, its own.")


@panel
def upload(request: HttpRequest, seat: Seat) -> Panel:
    access.must_prepare(seat)
    form = UploadForm(form_data(request), request.FILES or None)

    def do(act: ActionContext) -> GoTo:
        file = form.cleaned_data["file"]
        with beside("file"):
            return _opened(request, *actions.upload(act, file, file.name, form.cleaned_data["story"]))

    intro = (
        "Markdown, a Twine story (Twee or HTML), numbered paragraphs, a One Page Dungeon file (JSON), "
        "or a zip: one that was downloaded from here, or a folder with the Markdown and its pictures. "
        "Nothing that this campaign has is changed."
    )
    return Panel("Upload an adventure", "Upload it", do, form, intro)


@panel
def paste(request: HttpRequest, seat: Seat) -> Panel:
    access.must_prepare(seat)
    form = PasteForm(form_data(request))

    def do(act: ActionContext) -> GoTo:
        with beside("text"):
            return _opened(
                request, *actions.paste(act, form.cleaned_data["text"], form.cleaned_data["title"])
            )

    intro = (
        "Numbered paragraphs, as a solo is printed, in which “go to 12” and “turn to 3A” become exits. "
        "Twee, Twine’s HTML and Markdown are read too."
    )
    return Panel("Paste an adventure", "Add it", do, form, intro, template="adventures/files/paste.html")


@never_stored
def preview(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """It only reads, but the text is too long for an address."""
    user = user_of(request)
    seat = own_seat(request, campaign_id)
    if request.method != "POST":
        return HttpResponseNotAllowed(["POST"])
    access.must_prepare(seat)
    context: dict[str, object] = {}
    try:
        given = valid(PasteForm(request.POST))
        if given["text"]:
            with in_turn(("user", user.pk)):
                context["read"] = understood(seat, actions.titled(given["text"], given["title"]))
    except RuleError as error:
        context["problem"] = str(error)
    return render(request, "adventures/files/understood.html", context)


def _opened(request: HttpRequest, row: Adventure, notes: list[str]) -> GoTo:
    if notes[1:]:
        tell_list(request, "How it was read", notes)
    elif notes:
        messages.info(request, notes[0])
    return GoTo(row.get_absolute_url())


@page
def download(request: HttpRequest, seat: Seat, adventure_id: int) -> FileResponse:
    row = access.adventure(seat, adventure_id)
    out, stem = TemporaryFile(), safe_name(row.title)  # noqa: SIM115 (the response closes it)
    ending = write_file(seat, row, stem, out)
    out.seek(0)
    return FileResponse(out, as_attachment=True, filename=stem + ending, content_type=_TYPES[ending])


urlpatterns = [
    path("adventures/upload/", upload, name="upload_adventure"),
    path("adventures/paste/", paste, name="paste_adventure"),
    path("adventures/paste/preview/", preview, name="preview_pasted_adventure"),
    path("adventures/<int:adventure_id>/download/", download, name="download_adventure"),
]
