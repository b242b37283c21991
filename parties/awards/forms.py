import re
from fractions import Fraction
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.forms import NameField, WholeField, offer
from characters import access
from characters.advancement.experience import MAX_XP, award_xp
from characters.amounts import DiceOrMoneyField, rolling
from characters.fields import WhoField
from characters.models import Character
from parties.stash.actions import award_gold
from rules.tnt.levels import XP_AN_HOUR, xp_for_play

MAX_HOURS = 100


class HoursField(forms.CharField):
    """`3`, `3.5`, `3,5` or `3:30`, cleaned to an exact fraction."""

    def clean(self, value: Any) -> Fraction:
        text = super().clean(value) or "0"
        found = re.fullmatch(r"(\d{1,3})(?:[.,](\d{1,2})|:([0-5]\d))?\s*(?:h|hours?)?", text, re.ASCII | re.I)
        if found:
            hours = Fraction(f"{found[1]}.{found[2] or 0}") + Fraction(int(found[3] or 0), 60)
            if hours <= MAX_HOURS:
                return hours
        raise forms.ValidationError(f"Type up to {MAX_HOURS} hours, such as 3, 3.5 or 3:30.")


class AwardForm(forms.Form):
    who = WhoField()
    hours = HoursField(required=False, label="Hours played", widget=forms.TextInput({"inputmode": "decimal"}))
    rate = forms.TypedChoiceField(
        label="How the play went, in XP an hour",
        choices=[(rate, f"{quality.capitalize()}: {rate}") for quality, rate in XP_AN_HOUR.items()],
        coerce=int,
        required=False,
        initial=XP_AN_HOUR["average"],
        widget=forms.RadioSelect,
    )
    amount = WholeField(
        -MAX_XP,
        MAX_XP,
        required=False,
        label="XP for each",
        help_text="On top of any hours. A minus takes away.",
    )
    reason = NameField(200, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.seat = seat
        self.fields["gold"] = DiceOrMoneyField(seat, required=False, label="Gold to split")
        choices = access.choices(access.in_play(seat).filter(mr=None))
        offer(self, "who", choices)
        for pk, name in choices:
            self.fields[f"extra_{pk}"] = WholeField(-MAX_XP, MAX_XP, required=False, label=name)

    def extras(self) -> list[BoundField]:
        return [field for field in self if field.name.startswith("extra_")]

    def clean_rate(self) -> int:
        return self.cleaned_data["rate"] or XP_AN_HOUR["average"]

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data["gold"] or any(map(self.xp, self.cleaned_data["who"]))):
            self.add_error("amount", "Type the hours played, some XP or some gold.")

    def xp(self, character_id: int) -> int:
        given = self.cleaned_data
        flat: int = (given["amount"] or 0) + (given[f"extra_{character_id}"] or 0)
        return xp_for_play(given["hours"], given["rate"]) + flat

    def earned(self) -> dict[Character, int]:
        who = access.picked(access.in_play(self.seat), self.cleaned_data["who"])
        return {each: self.xp(each.pk) for each in who}

    def give(self, act: ActionContext) -> None:
        earned = self.earned()
        award_xp(act, earned, self.why())
        with rolling(act, self):
            if gold := self.cleaned_data["gold"]:
                award_gold(act, list(earned), gold, self.why())

    def why(self) -> str:
        given = self.cleaned_data
        if given["reason"]:
            return str(given["reason"])
        if not given["hours"]:
            raise Refusal("Say what it is for. The XP log keeps this.", "reason")
        hours = f"{round(float(given['hours']), 2):g} hour{'' if given['hours'] == 1 else 's'}"
        return f"{hours} of play at {given['rate']} XP an hour"
