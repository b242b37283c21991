from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, WholeField, offer
from characters import access
from characters.actions.experience import MAX_XP
from characters.forms.fields import AttributeField, WhoField


class AwardForm(forms.Form):
    who = WhoField()
    amount = WholeField(-MAX_XP, MAX_XP, label="XP for each", help_text="A minus takes XP away.")
    reason = NameField(200, error_messages={"required": "Say what it is for. The XP log keeps this."})

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        choices = access.choices(access.in_play(seat).filter(mr=None))
        super().__init__(data, initial={"who": [pk for pk, _ in choices]})
        offer(self, "who", choices)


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
