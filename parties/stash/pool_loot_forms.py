"""Loot in the dice-pool game: coins, a piece of graded gear, or both."""

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, offer
from characters.amounts import DiceOrMoneyField
from characters.models import Item
from characters.pool.loaded import pool_book
from rules import pool


class PoolLootForm(forms.Form):
    reason = NameField(200, required=False, label="Where it came from")
    name = NameField(required=False, label="Gear", help_text="Leave it empty for coins alone.")
    grade = forms.TypedChoiceField(
        choices=[(grade.value, f"{grade.label} (+{grade.value})") for grade in pool.Grade],
        coerce=int,
        initial=pool.Grade.SIMPLE.value,
        required=False,
        widget=forms.RadioSelect,
    )
    skills = forms.MultipleChoiceField(
        required=False, label="Helps with", widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        self.fields["gold"] = DiceOrMoneyField(seat, required=False, label="Coins")
        self.order_fields(["reason", "gold"])
        offer(self, "skills", [(name, name) for name in pool_book(seat).skills.names])

    def clean(self) -> None:
        if self.cleaned_data.get("skills") and self.cleaned_data.get("name") == "":
            self.add_error("name", "Give the gear a name.")

    def rows(self) -> list[Item]:
        data = self.cleaned_data
        grade = data["grade"] or pool.Grade.SIMPLE.value
        return [Item(name=data["name"], grade=grade, skills=data["skills"])] if data["name"] else []
