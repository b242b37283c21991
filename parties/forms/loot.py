from typing import Any

from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField
from characters.forms.fields import MoneyField
from characters.forms.items import LOOT, ItemForm
from characters.models import Item, Purse


class LootForm(ItemForm):
    """Gold, an item, or both."""

    gold = MoneyField(required=False, help_text="Leave the item without a name for gold alone.")
    reason = NameField(200, required=False, label="Where it came from")

    field_order = ["reason", "gold", *ItemForm.field_order]

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat.book)

    def rows(self) -> list[Item]:
        return [Item.of(self.item(), Purse())] if self.has_item else []

    @property
    def has_item(self) -> bool:
        data = self.cleaned_data
        return data.get("ware") != LOOT or any(data.get(key) for key in ("name", "weight", "worth", "note"))

    def clean(self) -> dict[str, Any]:
        return super().clean() if self.has_item else self.cleaned_data
