from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.refusal import Refusal
from campaign.forms import WholeField, offer
from characters import access
from characters.fields import MoneyField
from characters.gear.item_list import PLACES
from characters.models import Character, Item, Standing
from rules.tnt import Where

_PLACES = [(where.value, title) for where, title in PLACES.items()]


class PackForm(forms.Form):
    dropped = forms.BooleanField(required=False)


class PlaceForm(forms.Form):
    where = forms.ChoiceField(choices=_PLACES, widget=forms.HiddenInput)


class SomeForm(forms.Form):
    """Part of a stack, or all of it. Of a single item nothing is asked."""

    def __init__(self, data: QueryDict | None, item: Item, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        several = item.quantity > 1
        field = WholeField(1, item.quantity, label="How many", initial=item.quantity, required=several)
        if not several:
            field.widget = forms.HiddenInput()
        self.fields = {"quantity": field, **self.fields}

    @property
    def how_many(self) -> int:
        return int(self.cleaned_data["quantity"] or 1)


class SplitForm(SomeForm):
    where = forms.ChoiceField(label="To", widget=forms.RadioSelect)

    def __init__(self, data: QueryDict | None, item: Item, may_store: bool = True) -> None:
        super().__init__(data, item)
        shut = {item.where, *[Where.STORED] * (not may_store)}
        offer(self, "where", [choice for choice in _PLACES if choice[0] not in shut])


class GiftForm(forms.Form):
    to = forms.TypedChoiceField(coerce=int)

    def offer_takers(self, seat: Seat, giver: Character) -> None:
        others = access.known(seat).filter(mr=None, standing=Standing.ACTIVE).exclude(pk=giver.pk)
        self.takers = others.order_by("npc", "pk")
        choices = access.choices(self.takers)
        if not choices:
            raise Refusal("There is nobody else here to give it to.")
        offer(self, "to", choices)

    def taker(self) -> Character:
        return access.picked(self.takers, [self.cleaned_data["to"]])[0]


class GiveItemForm(SomeForm, GiftForm):
    pass


class GiveGoldForm(GiftForm):
    amount = MoneyField(label="How much")
