from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import NameField, WholeField, offer
from characters.amounts import DiceOrMoneyField, DiceOrWholeField, ToRoll
from characters.fields import MoneyField, WhoField
from characters.gear.item_forms import LOOT, ItemForm
from characters.models import Character, Item, Purse
from rules.tnt.character_file import MAX_QUANTITY

GONE = {"invalid_choice": "That is no longer there."}


class ReasonForm(forms.Form):
    reason = NameField(200, required=False, label="What for", help_text="Optional. The ledger keeps this.")


class ForOneForm(ReasonForm):
    who = forms.TypedChoiceField(coerce=int, error_messages=GONE)
    field_order = ["who", "amount", "quantity", "reason"]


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


class LootForm(ItemForm):
    """Gold, an item, or both."""

    reason = NameField(200, required=False, label="Where it came from")

    field_order = ["reason", "gold", *ItemForm.field_order]

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat.book)
        hint = "Such as 30 or 3d6x10. Leave the item without a name for gold alone."
        rolled = {
            "gold": DiceOrMoneyField(seat, required=False, help_text=hint),
            "quantity": DiceOrWholeField(seat, 1, MAX_QUANTITY, required=False),
            "worth": DiceOrMoneyField(seat, required=False, help_text="Dice are rolled once for all."),
        }
        for name in ("quantity", "worth"):
            plain, field = self.fields[name], rolled[name]
            field.label, field.help_text = plain.label, field.help_text or f"Dice work too. {plain.help_text}"
            if when := plain.widget.attrs.get("data-when"):
                field.widget.attrs["data-when"] = when
        self.fields.update(rolled)
        self.order_fields(self.field_order)

    def preview(self) -> list[str]:
        if not self.has_item:
            return []
        if isinstance(self.cleaned_data["quantity"], ToRoll):
            return ["How many is rolled when you drop it, and counts single pieces."]
        return super().preview()

    def rows(self) -> list[Item]:
        """A rolled quantity can be 0."""
        return [Item.of(self.item(), Purse())] if self.has_item and self.cleaned_data["quantity"] != 0 else []

    @property
    def has_item(self) -> bool:
        data = self.cleaned_data
        return data.get("ware") != LOOT or any(data.get(key) for key in ("name", "weight", "worth", "note"))

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("ware") != LOOT:
            # The field is hidden, but still sent, and its dice must not be thrown.
            self.cleaned_data["worth"] = None
        return super().clean() if self.has_item else self.cleaned_data
