from collections.abc import Iterable

from django import forms
from django.http import QueryDict

from campaign.forms import WholeField, offer
from characters.forms.harm import VictimsForm
from characters.models import Effect


class GroundForm(VictimsForm):
    rounds = WholeField(1, 20, initial=1, label="Rounds spent there")


class ReleaseForm(forms.Form):
    effect = forms.TypedChoiceField(label="Power", coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, effects: Iterable[Effect]) -> None:
        super().__init__(data)
        offer(self, "effect", [(effect.pk, f"{effect} ({effect.character})") for effect in effects])
