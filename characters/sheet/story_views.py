"""The Notes tab and the portrait."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import path, reverse

from campaign import pictures
from campaign.access import Seat, one
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import GoTo, Panel, action, form_data, page, panel
from characters import access
from characters.models import PrivateNote
from characters.sheet import story
from characters.sheet.page import sheet_page
from characters.sheet.story import PrivateNoteForm, StoryForm


@page
def notes(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponse:
    character = access.character(seat, character_id)
    if seat.borrowed:
        return sheet_page(request, seat, character, "characters/sheet/notes_tab.html")
    note = PrivateNote.objects.filter(author=seat.user, character_id=character.pk).first()
    stored = {"text": note.text, "revision": note.revision} if note else {"revision": 0}
    form = PrivateNoteForm(initial=stored)
    keeps = note or access.controls(seat, character) or access.owns(seat, character)
    return sheet_page(request, seat, character, "characters/sheet/notes_tab.html", note_form=keeps and form)


@action
def private_note(request: HttpRequest, act: ActionContext, character_id: int) -> GoTo:
    character = access.character(act.seat, character_id)
    kept = PrivateNote.objects.filter(author=act.seat.user, character_id=character.pk)
    if not (access.owns(act.seat, character) or kept.exists()):
        access.must_control(act.seat, character)
    story.write_private_note(act, character, **valid(PrivateNoteForm(request.POST)))
    return GoTo(reverse("sheet_notes", args=[act.campaign.pk, character.pk]) + "?saved")


@panel
def edit_story(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    stored = {"motivation": character.motivation, "backstory": character.backstory}
    form = StoryForm(form_data(request), stored)
    title, intro = f"{character}'s story", "Everyone who can see the sheet can read this."
    return Panel(title, "Save", lambda act: story.write_story(act, character, form.changes()), form, intro)


@page
def portrait(request: HttpRequest, seat: Seat, character_id: int) -> HttpResponseBase:
    name = one(access.known(seat), pk=character_id).portrait
    return pictures.send(seat.campaign.pk, name, request.GET.get("v", ""))


@action
def remove_portrait(request: HttpRequest, act: ActionContext, character_id: int) -> None:
    story.set_portrait(act, access.character_to_change(act.seat, character_id), None)


urlpatterns = [
    path("characters/<int:character_id>/notes/", notes, name="sheet_notes"),
    path("characters/<int:character_id>/notes/private/", private_note, name="private_note"),
    path("characters/<int:character_id>/story/", edit_story, name="edit_story"),
    path("characters/<int:character_id>/portrait/", portrait, name="portrait"),
    path("characters/<int:character_id>/portrait/remove/", remove_portrait, name="remove_portrait"),
]
