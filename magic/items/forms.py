from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.engine.refusal import Refusal
from campaign.forms import NameField, WholeField, offer
from characters.gear.item_forms import ItemForm
from rules import tnt
from rules.tnt import sets
from rules.tnt.character_file import MAX_POWER

Choices = Sequence[tuple[int, str]]
BUY = 0


class PickForm(forms.Form):
    """Each keyword gives a field its choices. The first starts as picked."""

    def __init__(self, data: QueryDict | None, **choices: Choices) -> None:
        super().__init__(data, initial={name: each[0][0] for name, each in choices.items() if each})
        for name, each in choices.items():
            offer(self, name, each)


class DrinkForm(PickForm):
    potion = forms.TypedChoiceField(coerce=int, widget=forms.RadioSelect)
    drinker = forms.TypedChoiceField(coerce=int, label="Who drinks it", required=False, empty_value=None)


class EnhanceForm(PickForm):
    item = forms.TypedChoiceField(coerce=int, label="Enhance")
    source = forms.TypedChoiceField(coerce=int, label="With", widget=forms.RadioSelect)
    power = WholeField(1, MAX_POWER, required=False, label="Plus", help_text="Each step doubles the price.")

    def __init__(self, data: QueryDict | None, power: int, **choices: Choices) -> None:
        super().__init__(data, **choices)
        self.initial["power"] = power
        self.fields["power"].widget.attrs["data-when"] = f"source={BUY}"


class IdentifyForm(PickForm):
    expert = forms.TypedChoiceField(coerce=int, label="Who looks", widget=forms.RadioSelect)


class DestinationForm(forms.Form):
    destination = NameField(label="It leads to")


class TravelForm(forms.Form):
    companions = forms.TypedMultipleChoiceField(
        coerce=int, required=False, label="Who comes along", widget=forms.CheckboxSelectMultiple
    )


class AnswerForm(forms.Form):
    goes = forms.BooleanField(required=False)


class DisguiseForm(ItemForm):
    """What it is, and under names that begin with `seems-`, what it passes for."""

    PLAIN = "-"

    def __init__(self, data: QueryDict | None, book: tnt.Book) -> None:
        super().__init__(data, book)
        self.fields["ware"].label = "What it really is"
        self.seeming = ItemForm(data, book, prefix="seems")
        del self.seeming.fields["quantity"]
        for field in self.seeming.fields.values():
            if "data-when" in field.widget.attrs:
                field.widget.attrs["data-when"] = f"seems-{field.widget.attrs['data-when']}"
        ware = self.seeming.fields["ware"]
        assert isinstance(ware, forms.ChoiceField)
        ware.label, ware.initial = "What it seems to be", self.PLAIN
        offer(self.seeming, "ware", [(self.PLAIN, "Plainly unidentified"), *ware.widget.choices])
        self.seeming.auto_id = "panel-%s"

    def seems(self) -> tnt.Item | None:
        if not self.seeming.is_valid():
            name, messages = next(iter(self.seeming.errors.items()))
            raise Refusal(str(messages[0]), f"seems-{name}")
        data: dict[str, Any] = self.seeming.cleaned_data
        # Loose pieces do not pass for whole sets.
        data["quantity"] = 1 if self.item().item in sets.PIECES else sets.pieces_in(data["ware"])
        return None if data["ware"] == self.PLAIN else self.seeming.item()
