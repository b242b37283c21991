from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import WholeField, offer
from characters.gear.item_forms import VariantForm
from characters.loaded import LoadedCharacter
from rules import tnt
from rules.tnt import crafting
from rules.tnt.character_file import MAX_POWER


class CraftForm(VariantForm):
    ware = forms.ChoiceField(label="What to make")

    field_order = ["ware"]

    def __init__(self, data: QueryDict | None, book: tnt.Book, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.book = book
        del self.fields["quantity"], self.fields["plus"]
        listed = [
            (trade.name, [(ware.name, ware.name) for ware in book.items if crafting.trade_of(ware) == trade])
            for trade in crafting.TRADES
        ]
        offer(self, "ware", listed)
        for key in set(tnt.VARIANTS) & set(self.fields):
            fitting = (ware.name for ware in book.items if key in tnt.variants_of(ware))
            self.fields[key].widget.attrs["data-when"] = f"ware={','.join(fitting)}"
        self.offer_attributes(list(book.items))

    def clean(self) -> dict[str, Any]:
        ware = self.book.items.find(self.cleaned_data.get("ware", ""))
        for key in set(tnt.VARIANTS) - set(tnt.variants_of(ware) if ware else ()):
            self.errors.pop(key, None)
        return {**self.cleaned_data, "quantity": None}

    def item(self) -> tnt.Item:
        return self.item_of(self.book.items[self.cleaned_data["ware"]])


class EnhanceForm(forms.Form):
    item = forms.TypedChoiceField(coerce=int, label="What to enhance")
    plus = WholeField(1, MAX_POWER, initial=1, help_text="It replaces any plus that the item has now.")

    def __init__(self, data: QueryDict | None, owner: LoadedCharacter) -> None:
        super().__init__(data)
        self.owned = {
            item.pk: item for item in owner.items if crafting.can_be_enhanced(item.value, owner.book)
        }
        offer(self, "item", [(pk, str(item)) for pk, item in self.owned.items()])
