from dataclasses import replace

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, WholeField, offer
from characters.fields import MoneyField
from characters.gear.gifts import stowing_place
from characters.gear.item_forms import VariantForm
from characters.models import Character
from parties.shop.actions import MAX_STOCK
from rules import tnt
from rules.tnt.equip import place_of_use
from rules.tnt.sets import pieces_in
from rules.tnt.wares import attributes_for

_PLACES = {
    tnt.Where.WIELDED: "Wield it",
    tnt.Where.WORN: "Wear it",
    tnt.Where.PACK: "Pack it",
    tnt.Where.STORED: "Store it",
}


class BuyForm(VariantForm):
    where = forms.ChoiceField(label="Then", required=False, widget=forms.RadioSelect)
    ware = forms.CharField(widget=forms.HiddenInput)
    quoted = forms.IntegerField(required=False, widget=forms.HiddenInput)

    def __init__(self, data: QueryDict | None, buyer: Character, ware: tnt.Ware, quoted: int) -> None:
        self.sold, self.stowed, use = ware, stowing_place(buyer, ware), place_of_use(ware)
        where = self.stowed if use == tnt.Where.PACK else use
        initial = {"ware": ware.name, "quoted": quoted, "quantity": 1, "where": where.value}
        super().__init__(data, initial=initial)
        for key in set(tnt.VARIANTS) - set(tnt.variants_of(ware)):
            self.fields.pop(key, None)
        if "attribute" in self.fields:
            offer(self, "attribute", [(each, each) for each in attributes_for(ware)])
        places = [each for each in _PLACES if each != tnt.Where.WIELDED or each == use]
        offer(self, "where", [(each.value, _PLACES[each]) for each in places])
        if tnt.lot_of(ware) > 1:
            self.fields["quantity"].label = f"How many lots of {tnt.lot_of(ware)}"
        elif pieces_in(ware.name) > 1:
            self.fields["quantity"].label = f"How many sets of {pieces_in(ware.name)}"

    def item(self) -> tnt.Item:
        data = self.cleaned_data
        quantity = (data["quantity"] or 1) * tnt.lot_of(self.sold)
        where = tnt.Where(data["where"] or self.stowed)
        return replace(self.item_of(self.sold), quantity=quantity, where=where)


class PricesForm(EditForm):
    percent = WholeField(0, 10_000, label="Prices, as a percentage of the usual")
    stock = WholeField(
        0, MAX_STOCK, required=False, label="Stock of every ware", help_text="Empty leaves it as it is."
    )
    reset = forms.BooleanField(required=False, label="First clear every ware's own price and stock")


class ListingForm(EditForm):
    price = MoneyField(required=False, label="Price, in GP", help_text="Empty follows the shop's percentage.")
    stock = WholeField(0, MAX_STOCK, required=False, help_text="Empty is unlimited, and 0 is sold out.")
