from typing import Any

from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField
from characters.amounts import DiceOrMoneyField, DiceOrWholeField, ToRoll
from characters.gear.item_forms import LOOT, ItemForm
from characters.models import Item, Purse
from rules.tnt.character_file import MAX_QUANTITY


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
