from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, WholeField, offer
from characters import access
from characters.forms.fields import AttributeField, WhoField


class HarmForm(forms.Form):
    who = WhoField()
    change = forms.ChoiceField(
        choices=[("hurt", "Harm"), ("heal", "Heal")], initial="hurt", widget=forms.RadioSelect
    )
    points = WholeField(1, 100_000, help_text="For each of them. Armour is not taken off.")
    attribute = AttributeField(initial="CON")
    cause = NameField(200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        offer(self, "who", access.choices(access.at_hand(seat)))
