from django import forms

from campaign.access import Seat
from campaign.forms import EditForm, NameField
from world.pictures.upload import PictureField
from world.wiki.picker import PageField, offer_pages


class MapForm(forms.Form):
    name = NameField()
    picture = PictureField()
    shown = forms.BooleanField(required=False, label="Show this map to the players")


class ChangeMapForm(EditForm, MapForm):
    picture = PictureField(required=False, label="Another picture", help_text="Optional. The pins stay.")


class SpotForm(forms.Form):
    x = forms.FloatField(min_value=0, max_value=100, initial=50, widget=forms.HiddenInput)
    y = forms.FloatField(min_value=0, max_value=100, initial=50, widget=forms.HiddenInput)


class PinForm(forms.Form):
    label = NameField()
    page_id = PageField(
        label="Links to",
        required=False,
        help_text="Someone who may not read the page sees the label alone.",
    )
    shown = forms.BooleanField(required=False, label="Show this pin to the players")

    def offer_pages(self, seat: Seat) -> None:
        offer_pages(self, "page_id", seat, "No page")


class NewPinForm(PinForm, SpotForm):
    pass


class ChangePinForm(EditForm, PinForm):
    pass
