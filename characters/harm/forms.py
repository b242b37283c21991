import re
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, WholeField, offer
from characters import access
from characters.amounts import MAX_DICE, DiceOrWholeField
from characters.fields import AttributeField, PickForm, WhoField, as_invalid
from rules import tnt
from rules.clock import parse_span

MAX_POINTS = 100_000


class SpanField(forms.CharField):
    """Game time as people type it, cleaned to seconds."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(max_length=100, widget=forms.TextInput({"autocomplete": "off"}), **kwargs)

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        with as_invalid():
            return parse_span(text) if text else None


class TimeForm(forms.Form):
    span = SpanField(label="How long?", help_text="Such as 3 rounds, 90 min or 2d 3h.")


class VictimsForm(forms.Form):
    who = WhoField()

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data)
        self.seat = seat
        offer(self, "who", access.choices(access.at_hand(seat).filter(dead=False)))

    def arguments(self) -> dict[str, Any]:
        """For the action in `perils` that the form is named after."""
        who = access.picked(access.readable(self.seat), self.cleaned_data["who"])
        return self.cleaned_data | {"who": who}


class HarmForm(VictimsForm):
    change = forms.ChoiceField(
        choices=[("hurt", "Harm"), ("heal", "Heal")], initial="hurt", widget=forms.RadioSelect
    )
    attribute = AttributeField(initial="CON")
    armour = forms.ChoiceField(
        label="Armour that counts",
        choices=[("none", "None"), ("all", "All"), ("magical", "Magical only")],
        initial="none",
        required=False,
        widget=forms.RadioSelect,
    )
    cause = NameField(200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat)
        hint = "A number, or dice such as 2d+3, 1d6x10 or Ogre: 3d+STR, which are rolled for each of them."
        self.fields["points"] = DiceOrWholeField(seat, 1, MAX_POINTS, help_text=hint)
        self.order_fields(["who", "change", "points"])


class FallForm(VictimsForm):
    feet = WholeField(1, 10 * MAX_DICE, label="Feet fallen")


class PoisonForm(VictimsForm):
    strength = forms.TypedChoiceField(
        coerce=int, choices=[(dice, f"{dice}d") for dice in range(1, 7)], initial=1, widget=forms.RadioSelect
    )
    attribute = AttributeField(initial="CON")


class EffectForm(VictimsForm):
    name = NameField(help_text="Of two effects with one name, only the stronger counts.")
    modifiers = NameField(
        200, label="Changes", required=False, help_text="Such as STR +3, combat -2, armour +4."
    )
    lasts = SpanField(required=False, help_text="Such as 3 rounds or 1 h. Empty: until you end it.")
    condition = NameField(30, required=False, help_text="A word for the card, such as asleep.")
    note = NameField(200, required=False)
    magical = forms.BooleanField(required=False, label="Its armour also stops falls, fire and wards")
    secret = forms.BooleanField(required=False, label="Hide it from players")

    def clean_modifiers(self) -> dict[str, int]:
        targets = {name.lower(): name for name in (*tnt.ATTRIBUTES, tnt.COMBAT, tnt.ARMOUR)}
        targets |= {"luck": "LUC", "armor": tnt.ARMOUR}
        found: dict[str, int] = {}
        text = self.cleaned_data["modifiers"].lower().replace("−", "-").replace(" ", "")
        for part in filter(None, re.split("[,;]", text)):
            turned = re.sub(r"^([-+]?[0-9]+)([a-z]+)$", r"\2\1", part)
            change = re.fullmatch(r"([a-z]+)([-+]?[0-9]{1,4})", turned)
            if change is None or change[1] not in targets:
                raise forms.ValidationError(
                    f'"{part}" is not a change. Name an attribute, combat or armour, then an amount: STR +3.'
                )
            found[targets[change[1]]] = found.get(targets[change[1]], 0) + int(change[2])
        return found


class HelperForm(PickForm):
    helper = forms.TypedChoiceField(label="Who does it?", coerce=int)


class CoatForm(forms.Form):
    weapon = forms.TypedChoiceField(coerce=int, required=False)
    dose = forms.TypedChoiceField(label="Poison", coerce=int)
    attribute = AttributeField(initial="CON", label="It attacks")


class PatientForm(PickForm):
    patient = forms.TypedChoiceField(coerce=int, label="Who takes it")
