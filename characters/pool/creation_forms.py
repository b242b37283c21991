from functools import partial

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField
from characters.creation.files import uploaded
from characters.pool.loaded import pool_book
from characters.roster.forms import OwnerForm
from rules import pool
from rules.pool.character_file import read_character


class RandomForm(OwnerForm):
    name = NameField(required=False, help_text="Leave it empty for a random one.")

    field_order = ["name"]


class UploadForm(OwnerForm):
    file = forms.FileField(label="Character file", error_messages={"required": "Choose a file first."})

    field_order = ["file"]

    def __init__(self, data: QueryDict | None, seat: Seat, files: object = None) -> None:
        super().__init__(data, seat, files=files)
        self.pool_book = pool_book(seat)

    def clean_file(self) -> pool.Hero:
        return uploaded(
            self.cleaned_data["file"], self.campaign, partial(read_character, book=self.pool_book)
        )


class SkillForm(forms.Form):
    skill = NameField(help_text="A skill, a spell or an ability: one from the list, or a new one.")
