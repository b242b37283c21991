from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, offer
from world import access
from world.models import Kind, Readers
from world.pictures.upload import PictureField


class CaptionForm(forms.Form):
    caption = NameField(120, required=False, help_text="Optional. Everyone sees it above the picture.")


class RevealForm(forms.Form):
    """Sent only by a GM who was told that the page is secret, so a stale panel reveals nothing."""

    reveal = forms.BooleanField(required=False, initial=True, label="Reveal the page to everyone")


class ShowForm(CaptionForm):
    """A page or a new picture."""

    page = forms.TypedChoiceField(label="A page", coerce=int, empty_value=None, required=False)
    reveal = forms.BooleanField(required=False, label="If the page is secret, reveal it to everyone")
    picture = PictureField(label="Or a picture", required=False)

    field_order = ["page", "reveal", "picture", "caption"]

    def __init__(self, data: QueryDict | None, files: Any, seat: Seat) -> None:
        super().__init__(data, files)
        groups: dict[str, list[tuple[int, str]]] = {"Handouts": [], "Other pages": []}
        for page in access.pages(seat).defer("body").order_by("title"):
            label = page.title if page.audience == Readers.EVERYONE else f"{page} (secret)"
            groups["Handouts" if page.kind == Kind.HANDOUT else "Other pages"].append((page.pk, label))
        offer(self, "page", [("", "No page"), *(group for group in groups.items() if group[1])])

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["page"]) == bool(self.cleaned_data["picture"]):
            self.add_error("page", "Choose either a page or a picture.")
