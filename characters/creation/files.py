"""What the upload and download of a character share between the games."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaign import pictures
from campaign.engine.unlocked import unlocked
from campaign.models import Campaign
from characters.fields import as_invalid
from characters.models import Character
from characters.roster.forms import OwnerForm
from characters.sheet.story import PORTRAIT
from rules import pool, tnt
from rules.document import MAX_FILE_BYTES

Hero = tnt.Hero | pool.Hero


class CharacterFileForm(OwnerForm):
    """`file` is cleaned to a hero, whose portrait is as `campaign.pictures` would keep it."""

    file = forms.FileField(label="Character file", error_messages={"required": "Choose a file first."})

    field_order = ["file"]
    # The game's reader, which takes the file's bytes and the Book.
    read: Callable[..., Hero]

    def clean_file(self) -> Hero:
        file = self.cleaned_data["file"]

        def work() -> Hero:
            file.seek(0)
            with as_invalid():
                hero = self.read(file.read(MAX_FILE_BYTES + 1), self.book)
            return replace(hero, portrait=_cleaned(hero.portrait)) if hero.portrait else hero

        return unlocked((file, self.campaign.options.edition), work)


def _cleaned(portrait: bytes) -> bytes:
    try:
        return pictures.PictureField(PORTRAIT).clean(SimpleUploadedFile("portrait", portrait)) or b""
    except forms.ValidationError as error:
        raise forms.ValidationError(f"At portrait: {error.messages[0]}") from error


def kept_portrait(campaign: Campaign, hero: Hero) -> str:
    return pictures.keep(campaign.pk, hero.portrait, "file") if hero.portrait else ""


def portrait_of(character: Character) -> bytes:
    if character.portrait:
        # An undo can bring back the name of a picture that was since deleted as unused.
        with suppress(FileNotFoundError):
            return pictures.read(character.campaign_id, character.portrait)
    return b""


def as_download(character: Character, text: str) -> HttpResponse:
    name = slugify(character.name, allow_unicode=True) or "character"
    headers = {"Content-Disposition": content_disposition_header(True, f"{name}.json")}
    return HttpResponse(text, content_type="application/json; charset=utf-8", headers=headers)
