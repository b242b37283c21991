from collections.abc import Sequence

from django import forms
from django.http import QueryDict

from campaign.engine.recording import untracked_reads
from campaign.forms import NameField, WholeField, offer
from characters.fields import MoneyField, WhoField
from characters.gear.goods import MAX_QUANTITY
from characters.models import Character, Item

GONE = {"invalid_choice": "That is no longer there."}


class ReasonForm(forms.Form):
    reason = NameField(200, required=False, label="What for", help_text="Optional. The ledger keeps this.")


class ForOneForm(ReasonForm):
    who = forms.TypedChoiceField(coerce=int, error_messages=GONE)
    field_order = ["who", "amount", "quantity", "reason"]

    def __init__(self, data: QueryDict | None, characters: Sequence[Character]) -> None:
        super().__init__(data)
        offer(self, "who", [(each.pk, each.name) for each in characters])


class GoldForm(ForOneForm):
    amount = MoneyField(label="Gold")


class TakeItemForm(ForOneForm):
    quantity = WholeField(1, MAX_QUANTITY, label="How many", initial=1)


class DepositItemForm(ReasonForm):
    item = forms.TypedChoiceField(coerce=int, error_messages=GONE)
    quantity = WholeField(1, MAX_QUANTITY, label="How many", initial=1)
    field_order = ["item", "quantity", "reason"]

    def __init__(self, data: QueryDict | None, characters: Sequence[Character]) -> None:
        super().__init__(data)
        with untracked_reads():
            items = list(Item.objects.filter(purse__in=[each.purse_id for each in characters]))
        owned = [
            (each.name, [(item.pk, _label(item)) for item in items if item.purse_id == each.purse_id])
            for each in characters
        ]
        offer(self, "item", owned)


class SplitForm(ReasonForm):
    amount = MoneyField(label="Gold to split")
    who = WhoField(label="Among")
    field_order = ["amount", "who", "reason"]


def _label(item: Item) -> str:
    """Graded gear is simply owned, and has no place on the body."""
    return f"{item} ({item.quantity:,})" if item.grade else f"{item} ({item.quantity:,}, {item.where})"
