"""Describing an item: any ware of the Book with its variants, or free-form loot."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.engine.refusal import Refusal
from campaign.forms import NameField, WholeField, offer
from characters.fields import MoneyField, as_choices
from rules import tnt
from rules.tnt import sets
from rules.tnt.character_file import MAX_NOTE, MAX_POWER, MAX_QUANTITY, MAX_WEIGHT
from rules.tnt.wares import attributes_for

LOOT = "*"
_POWER_HELP = f"From 1 to {MAX_POWER}. Each step doubles the price."
_QUANTITY_HELP = "Counts single shots and pitons. Empty means one, or a full quiver or set."
_LOOT_FIELDS = ("name", "weight", "worth", "note")
_SHELVES: dict[type[tnt.Ware], str] = {
    tnt.Weapon: "Melee weapons",
    tnt.RangedWeapon: "Missile weapons",
    tnt.Ammunition: "Ammunition",
    tnt.Armour: "Armour",
    tnt.Kit: "Equipment",
    tnt.Gear: "Equipment",
}


def shelves(book: tnt.Book) -> dict[str, list[tnt.Ware]]:
    """The wares by heading. A kind that has no heading of its own goes under its name."""
    found: dict[str, list[tnt.Ware]] = {}
    for ware in book.items:
        plural = re.sub(r"\B(?=[A-Z])", " ", type(ware).__name__).capitalize() + "s"
        found.setdefault(_SHELVES.get(type(ware), plural), []).append(ware)
    return found


class AttributeSelect(forms.Select):
    """Each attribute is offered only while one of the `wares` that can have it is chosen."""

    wares: Sequence[tnt.Ware] = ()

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        if fitting := [ware.name for ware in self.wares if option["value"] in attributes_for(ware)]:
            option["attrs"]["data-when"] = f"{self.attrs['data-when'].split('=')[0]}={','.join(fitting)}"
        return option


class VariantForm(forms.Form):
    """Every variant. Those that do not fit the ware are ignored, since a hidden field is still sent."""

    quantity = WholeField(1, MAX_QUANTITY, required=False, label="How many")
    cut_down = forms.BooleanField(required=False, label="Cut down: half the protection, weight and price")
    built = forms.BooleanField(required=False, label="Built: +1 add, +10 yards, +50% price")
    backed = forms.BooleanField(required=False, label="Backed: +2 adds, +20 yards, +50% price")
    giant = forms.BooleanField(required=False, label="Giant: 1½ times the dice, 5 times the weight and price")
    plus = WholeField(0, MAX_POWER, required=False, label="Magical plus")
    attribute = forms.ChoiceField(required=False, label="Attribute", choices=as_choices(tnt.ATTRIBUTES))
    power = WholeField(1, MAX_POWER, required=False, initial=1, help_text=_POWER_HELP)

    def offer_attributes(self, wares: Sequence[tnt.Ware]) -> None:
        field = self.fields["attribute"]
        select = AttributeSelect(field.widget.attrs, field.widget.choices)
        select.wares, field.widget = wares, select

    def item_of(self, ware: tnt.Ware) -> tnt.Item:
        data = self.cleaned_data
        fitting = attributes_for(ware)
        if fitting and data.get("attribute") not in (*fitting, "", None):
            raise Refusal(f"{ware.name} is for {' or '.join(fitting)}.", self.add_prefix("attribute"))
        usual = {"attribute": next(iter(fitting), ""), "power": 1}
        chosen: dict[str, Any] = {key: data.get(key) or usual.get(key) for key in tnt.variants_of(ware)}
        details = {key: value for key, value in chosen.items() if value}
        return tnt.Item(ware.name, quantity=data["quantity"] or tnt.lot_of(ware), **details)


class ItemForm(VariantForm):
    ware = forms.ChoiceField(label="Item", initial=LOOT)
    name = NameField(required=False)
    weight = WholeField(0, MAX_WEIGHT, required=False, label="Weight of each", help_text="A coin weighs 1.")
    worth = MoneyField(required=False, label="Worth of each, in GP")
    note = NameField(MAX_NOTE, required=False)

    field_order = ["ware", "name", "quantity", "weight", "worth", "note"]

    def __init__(self, data: QueryDict | None, book: tnt.Book, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.book = book
        listed = [(title, [(w.name, w.name) for w in wares]) for title, wares in shelves(book).items()]
        offer(self, "ware", [(LOOT, "Something else: treasure, a key, a letter…"), *listed])
        self.offer_attributes(list(book.items))
        self.fields["quantity"].help_text = _QUANTITY_HELP
        for key in _LOOT_FIELDS:
            self.fields[key].widget.attrs["data-when"] = f"ware={LOOT}"
        for key in tnt.VARIANTS:
            fitting = (ware.name for ware in book.items if key in tnt.variants_of(ware))
            self.fields[key].widget.attrs["data-when"] = f"ware={','.join(fitting)}"

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        loot = data.get("ware") == LOOT
        ware = self.book.items.find(data.get("ware", ""))
        shown = _LOOT_FIELDS if loot else tnt.variants_of(ware) if ware else ()
        for key in {*_LOOT_FIELDS, *tnt.VARIANTS} - set(shown):
            self.errors.pop(key, None)
        if loot and data.get("name") == "":
            self.add_error("name", "Give it a name, or choose an item from the list.")
        return data

    def preview(self) -> list[str]:
        return [f"Adds {sets.in_words(self.item())}."]

    def item(self) -> tnt.Item:
        """What a valid form describes, in the pack."""
        data = self.cleaned_data
        if data["ware"] != LOOT:
            item = self.item_of(self.book.items[data["ware"]])
            return sets.counted(item, data["quantity"]) if data["quantity"] else item
        return tnt.Item(
            data["name"],
            quantity=data["quantity"] or 1,
            loot=True,
            weight=data["weight"] or 0,
            worth=data["worth"] or 0,
            note=data["note"],
        )
