from django import forms

from campaign.access import Seat
from campaign.forms import EditForm, NameField, offer


class TempleForm(forms.Form):
    name = NameField()
    god = forms.ChoiceField()
    place = NameField(required=False, label="Where it stands", help_text="Optional.")

    def offer_gods(self, seat: Seat) -> None:
        offer(self, "god", [(name, name) for name in seat.book.gods.names])


class ChangeTempleForm(EditForm, TempleForm):
    pass
