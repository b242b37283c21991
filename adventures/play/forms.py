from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import WholeField, offer
from characters.access import items_by_purse
from characters.fields import MoneyField, WhoField, count_in
from characters.gear.goods import MAX_QUANTITY
from characters.models import Character

_ANY = 2**62


class AtForm(forms.Form):
    """`moved` says where the party was when the page was drawn. The rest name what was pressed."""

    moved = WholeField(0, _ANY, required=False)
    exit = WholeField(0, _ANY, required=False)
    place = WholeField(0, _ANY, required=False)
    party = WholeField(0, _ANY, required=False)
    who = WholeField(0, _ANY, required=False)
    only = WholeField(0, _ANY, required=False)
    item = WholeField(0, _ANY, required=False)
    most = WholeField(1, MAX_QUANTITY, required=False)
    cue = forms.CharField(required=False, max_length=20)
    again = forms.BooleanField(required=False)


class SpotForm(forms.Form):
    x = forms.FloatField(min_value=-1e6, max_value=1e6)
    y = forms.FloatField(min_value=-1e6, max_value=1e6)


class EnterForm(forms.Form):
    adventure = forms.TypedChoiceField(coerce=int, widget=forms.RadioSelect, label="Which adventure?")


class SplitForm(forms.Form):
    who = WhoField(label="Who goes their own way")


class PutDownForm(forms.Form):
    who = forms.TypedChoiceField(coerce=int)
    item = forms.TypedChoiceField(coerce=int, empty_value=None, required=False)
    quantity = WholeField(1, MAX_QUANTITY, label="How many", initial=1, required=False)

    def __init__(self, data: QueryDict | None, seat: Seat, hands: Sequence[Character]) -> None:
        super().__init__(data)
        self.fields["amount"] = MoneyField(label="Gold", required=False)
        count_in(seat.game, self)
        with untracked_reads():
            owned = items_by_purse(hands)
        carried = [
            (
                each.name,
                [
                    (item.pk, f"{item} ({item.quantity:,})")
                    for item in owned[each.purse_id]
                    if item.where != "stored"
                ],
            )
            for each in hands
        ]
        offer(self, "who", [(each.pk, each.name) for each in hands])
        offer(self, "item", [("", "Nothing"), *carried])
