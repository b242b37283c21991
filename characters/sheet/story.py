"""A character's portrait, story and private notes."""

from collections.abc import Mapping

from django import forms

from campaign import pictures
from campaign.engine.context import ActionContext
from campaign.forms import EditForm, NameField, ProseField
from characters.lines import tell
from characters.models import Character, PrivateNote
from rules.names import listed
from rules.tnt.origins import MAX_BACKSTORY, MAX_MOTIVATION

CLASH = "\n\n--- Saved from another tab ---\n\n"


def set_portrait(act: ActionContext, character: Character, picture: bytes | None) -> None:
    name = pictures.keep(act.campaign.pk, picture) if picture else ""
    if name != character.portrait:
        character.portrait = name
        character.save()
        tell(act, character, "character", f"{character} has {'a new' if name else 'no'} portrait.")


def write_story(act: ActionContext, character: Character, changes: Mapping[str, str]) -> None:
    if changes:
        for name, text in changes.items():
            setattr(character, name, text)
        character.save()
        tell(act, character, "character", f"{character} has a new {listed(changes)}.")


def write_private_note(act: ActionContext, character: Character, text: str, revision: int) -> None:
    """Makes no Event. If the notes have changed since `revision` was shown, both texts are kept."""
    note, _ = PrivateNote.objects.get_or_create(
        campaign=act.campaign, author=act.seat.user, character_id=character.pk
    )
    if revision != note.revision and note.text not in text:
        text += CLASH + note.text
    note.text, note.revision = text, note.revision + 1
    note.save()


PORTRAIT = pictures.Limits(megabytes=10, megapixels=40, side=512)


class StoryForm(EditForm):
    motivation = NameField(MAX_MOTIVATION, required=False)
    backstory = ProseField(MAX_BACKSTORY, 10)


class PrivateNoteForm(forms.Form):
    text = ProseField(100_000, 10, label="Your notes")
    revision = forms.IntegerField(widget=forms.HiddenInput)
