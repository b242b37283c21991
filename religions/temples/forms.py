from django import forms

from campaign.access import Seat
from campaign.forms import EditForm, NameField, offer
from characters.creation.faith_choices import keeping


class TempleForm(forms.Form):
    name = NameField()
    god = forms.ChoiceField()
    place = NameField(required=False, label="Where it stands", help_text="Optional.")

    def offer_gods(self, seat: Seat, held: str = "") -> None:
        offer(self, "god", keeping(held, seat.book.gods.names))


class ChangeTempleForm(EditForm, TempleForm):
    pass
