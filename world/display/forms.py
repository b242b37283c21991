from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, offer
from world.maps.access import maps
from world.pictures.upload import PictureField
from world.wiki.picker import PageField, offer_pages


class CaptionForm(forms.Form):
    caption = NameField(120, required=False, help_text="Optional. Everyone sees it above the picture.")


class RevealForm(forms.Form):
    """Sent only by a GM who was told that the page is secret, so a stale panel reveals nothing."""

    reveal = forms.BooleanField(required=False, initial=True, label="Reveal the page to everyone")


class RevealMapForm(RevealForm):
    reveal = forms.BooleanField(required=False, initial=True, label="Reveal the map to everyone")


class ShowForm(CaptionForm):
    """A page, a map or a new picture."""

    page = PageField(label="A page", required=False)
    map = forms.TypedChoiceField(label="Or a map", coerce=int, empty_value=None, required=False)
    reveal = forms.BooleanField(required=False, label="If the page or map is secret, reveal it to everyone")
    picture = PictureField(label="Or a picture", required=False)

    field_order = ["page", "map", "reveal", "picture", "caption"]

    def __init__(self, data: QueryDict | None, files: Any, seat: Seat) -> None:
        super().__init__(data, files)
        offer_pages(self, "page", seat, "No page", to_show=True)
        charts = [(each.pk, f"{each} (secret)" if each.secret else each.name) for each in maps(seat)]
        offer(self, "map", [("", "No map"), *charts])

    def clean(self) -> None:
        if not self.errors and sum(bool(self.cleaned_data[it]) for it in ("page", "map", "picture")) != 1:
            self.add_error("page", "Choose one page, map or picture.")
