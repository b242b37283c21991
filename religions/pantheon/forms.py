from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, offer
from characters.creation.faith_choices import god_choices, order_choices
from characters.models import Character
from rules.tnt import Book
from rules.tnt.entries import God, Order, Patron

LISTS = [("good", "Good miracles"), ("evil", "Evil miracles")]


class PowerBoxes(forms.CheckboxSelectMultiple):
    """Marks each box with its power's lists, so that the page shows only those of the chosen list."""

    lists: dict[str, str]

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-lists"] = self.lists[value]
        return option


class OrderForm(EditForm):
    """For a new order, or for changes to `old`."""

    schema: type[Patron] = Order
    sources = {"spells"}
    blank: dict[str, Any] = {"name": "", "description": "", "waives_class_cost": False}

    name = NameField()
    description = NameField(300, required=False, help_text="A line for the players.")
    cheap = forms.MultipleChoiceField(required=False, label="Cheap: half cost")
    dear = forms.MultipleChoiceField(required=False, label="Dear: double cost")
    waives_class_cost = forms.BooleanField(required=False, label="Classes that pay double do not")

    def __init__(self, data: QueryDict | None, book: Book, old: Patron | None = None) -> None:
        powers = {each.name: " ".join(each.lists) for each in book.powers if self.sources & set(each.lists)}
        self.old: dict[str, Any] = asdict(old) if old else {**self.blank, "cheap": (), "dear": ()}
        stored = {name: self.old[name] for name in self.blank}
        ticked = {key: [name for name in powers if name in self.old[key]] for key in ("cheap", "dear")}
        super().__init__(data, stored | ticked)
        self.fields["version"].required = old is not None
        self.is_new = old is None
        for key in ticked:
            self.fields[key].widget = boxes = PowerBoxes()
            boxes.lists = powers
            offer(self, key, [(name, name) for name in powers])

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # The name is part of its page's address.
        if "/" in name or "\\" in name or not any(map(str.isalnum, name)):
            raise forms.ValidationError("Use at least one letter, and no slashes.")
        return name

    def patron(self) -> Patron:
        typed = {name: self.cleaned_data[name] for name in self.stored} if self.is_new else self.changes()
        values = self.old | typed
        return self.schema(**values | {key: tuple(dict.fromkeys(values[key])) for key in ("cheap", "dear")})


class GodForm(OrderForm):
    schema = God
    sources = {"good", "evil"}
    blank = {**OrderForm.blank, "people": "", "list": "good"}
    field_order = ["name", "description", "people", "list"]

    people = NameField(label="Worshipped by", help_text="Such as Humans or Dwarves. It groups the pantheon.")
    list = forms.ChoiceField(choices=LISTS, widget=forms.RadioSelect, label="Grants")
    waives_class_cost = forms.BooleanField(required=False, label="Paladins pay what Clerics pay")


class FaithForm(EditForm):
    god = forms.ChoiceField(required=False)
    order = forms.ChoiceField(required=False, label="Magical order")

    def __init__(self, data: QueryDict | None, book: Book, who: Character) -> None:
        calling = book.classes.find(who.character_class)
        joins = who.order or (book.orders and calling and calling.magic == "spells")
        super().__init__(data, {"god": who.god, **({"order": who.order} if joins else {})})
        offer(self, "god", god_choices(book, who.god))
        offer(self, "order", order_choices(book, who.order))
        if not joins:
            del self.fields["order"]


class FollowerForm(forms.Form):
    character = forms.TypedChoiceField(coerce=int, label="Who")


class FilterForm(forms.Form):
    cheap = forms.ChoiceField(required=False, label="I want this to be cheap")
    list = forms.ChoiceField(required=False, label="Miracles", choices=[("", "Good or evil"), *LISTS])

    def __init__(self, data: QueryDict, patrons: tuple[Patron, ...]) -> None:
        super().__init__(data)
        names = sorted({name for patron in patrons for name in patron.cheap})
        offer(self, "cheap", [("", "Anything"), *((name, name) for name in names)])

    def admits(self, patron: Patron) -> bool:
        self.is_valid()
        cheap, source = self.cleaned_data.get("cheap"), self.cleaned_data.get("list")
        wrong_list = source and isinstance(patron, God) and patron.list != source
        return not wrong_list and (not cheap or cheap in patron.cheap)
