from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, SecrecyField, WholeField, offer
from characters import access
from characters.fields import AttributeField, WhoField
from characters.models import SaveKind
from characters.saves.actions import SaveRequest
from rules import tnt

DIFFICULTIES = ", ".join(f"{target} {name.lower()}" for name, target in tnt.DIFFICULTIES.items())


class SaveForm(forms.Form):
    attribute = AttributeField(initial="DEX")
    target = WholeField(1, 100_000, initial=10, help_text=f"{DIFFICULTIES}.")
    reason = NameField(200, required=False, label="What for?")
    secrecy = SecrecyField()

    def call(self) -> SaveRequest:
        given = self.cleaned_data
        kind = given.get("kind") or SaveKind.SINGLE.value
        target = 0 if kind == SaveKind.OPPOSED else given["target"]
        return SaveRequest(given["attribute"], target, given["reason"], given["secrecy"], kind)


class AskForm(SaveForm):
    who = WhoField()
    kind = forms.ChoiceField(
        choices=SaveKind.choices, initial="single", required=False, label="How", widget=forms.RadioSelect
    )
    opponent = forms.TypedChoiceField(coerce=int, required=False, empty_value=None, label="Against")
    opponent_attribute = AttributeField(
        initial="DEX", required=False, label="Their attribute", widget=forms.Select
    )
    roll_now = forms.BooleanField(required=False, label="Roll for the players at once")
    field_order = ["who", "attribute", "kind", "target", "opponent", "opponent_attribute"]

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        choices = access.choices(access.at_hand(seat))
        super().__init__(data)
        offer(self, "who", choices)
        offer(self, "opponent", [("", "Choose…"), *choices])
        self.fields["target"].widget.attrs["data-when"] = "kind=single,together"
        self.fields["target"].required = not (data and data.get("kind") == SaveKind.OPPOSED)
        for name in ("opponent", "opponent_attribute"):
            self.fields[name].widget.attrs["data-when"] = "kind=opposed"

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("kind") != SaveKind.OPPOSED:
            self.cleaned_data["opponent"] = None
        return self.cleaned_data
