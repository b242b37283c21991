from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import NameField, Versioned, offer
from characters.fields import PickForm, as_choices, as_invalid
from characters.pool.loaded import LoadedPoolCharacter
from rules import pool
from rules.pool.coins import parse_coins


class CoinsField(forms.CharField):
    """Money as people type it, cleaned to coppers."""

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("help_text", "Such as 2 gold 5 silver, 3s or 12c.")
        super().__init__(max_length=200, widget=forms.TextInput({"autocomplete": "off"}), **kwargs)

    def clean(self, value: Any) -> int:
        text = super().clean(value)
        with as_invalid():
            copper = parse_coins(text) if text else 0
        if self.required and not copper:
            raise forms.ValidationError("Type at least 1 copper.")
        return copper


class CoinsForm(forms.Form):
    amount = CoinsField()
    reason = NameField(200, label="What for?", required=False)


class GearForm(forms.Form):
    name = NameField()
    grade = forms.TypedChoiceField(
        choices=[(int(grade), f"{grade.label} +{grade}") for grade in pool.Grade],
        coerce=int,
        initial=1,
        widget=forms.RadioSelect,
        help_text="Each +1 goes on the die where it does most good.",
    )
    skills = forms.MultipleChoiceField(
        label="Helps with", required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, loaded: LoadedPoolCharacter, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self, "skills", as_choices(loaded.skill_names))

    def gear(self) -> pool.Gear:
        return _gear(self.cleaned_data)


def _gear(values: Mapping[str, Any]) -> pool.Gear:
    return pool.Gear(values["name"], pool.Grade(values["grade"]), tuple(dict.fromkeys(values["skills"])))


class EditGearForm(GearForm, Versioned):
    def __init__(self, data: QueryDict | None, loaded: LoadedPoolCharacter, gear: pool.Gear) -> None:
        super().__init__(data, loaded)
        self.remember({"name": gear.name, "grade": int(gear.grade), "skills": sorted(gear.skills)})

    def clean_skills(self) -> list[str]:
        return sorted(set(self.cleaned_data["skills"]))

    def gear(self) -> pool.Gear:
        return _gear(self.merged())


class NewGearForm(GearForm):
    price = CoinsField(required=False, help_text="If it is bought, such as 2 gold 5 silver.")


class ReceiverForm(PickForm):
    receiver = forms.TypedChoiceField(label="To", coerce=int)
