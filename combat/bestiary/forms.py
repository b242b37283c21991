from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, ProseField, WholeField
from characters.sheet.ability_forms import AbilitiesForm
from characters.sheet.edit_forms import TagsForm
from rules import tnt
from rules.homebrew.amendments import write_entry
from rules.tnt.monsters import Monster
from rules.tnt.powers.conditions import TAGS

LONGEST_NAME = 70
BLANK = Monster(name="", description="", mr=20)
KINDS: dict[str, Callable[[Monster], object]] = {
    "Bosses": lambda monster: monster.con_mr,
    "Archers": lambda monster: monster.missile_range,
    "Casters": lambda monster: monster.powers,
    "Armoured": lambda monster: monster.armour,
}
ORDERS: dict[str, Callable[[Monster], Any]] = {
    "Weakest first": lambda monster: monster.mr,
    "Strongest first": lambda monster: -monster.mr,
    "By name": lambda monster: monster.name.casefold(),
}


class MonsterForm(EditForm, AbilitiesForm, TagsForm):
    """`old` is what the form starts from, and `more` is what is stored in a subclass's own fields."""

    name = NameField(LONGEST_NAME)
    description = ProseField(300, 2)
    mr = WholeField(1, tnt.MAX_MR, label="MR")
    con_mr = WholeField(1, tnt.MAX_MR, label="CON MR, if a boss", required=False)
    armour = WholeField(0, tnt.MAX_MR, required=False)

    field_order = ["name", "description", "mr", "con_mr", "armour", "missile_range", "abilities", "powers"]

    def __init__(
        self, data: QueryDict | None, book: tnt.Book, old: Monster, more: Mapping[str, Any] | None = None
    ) -> None:
        self.old, self.more = old, more or {}
        stored = {name: value for name, value in write_entry(old).items() if name != "aliases"}
        super().__init__(data, {**stored, **self.more})
        self.know(book)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # The name is part of its page's address.
        if name != self.old.name and ("/" in name or "\\" in name or not any(map(str.isalnum, name))):
            raise forms.ValidationError("A name needs a letter or a digit, and cannot hold a slash.")
        return name

    def clean_armour(self) -> int:
        return int(self.cleaned_data["armour"] or 0)

    def monster(self, new: bool = False) -> Monster:
        typed = {name: self.cleaned_data[name] for name in self.stored} if new else self.changes()
        values: dict[str, Any] = {
            name: tuple(value) if isinstance(value, list) else value
            for name, value in typed.items()
            if name not in self.more
        }
        return replace(self.old, **values)


class SearchForm(forms.Form):
    q = NameField(required=False, label="Search", widget=forms.SearchInput({"placeholder": "Name or power"}))
    kind = forms.ChoiceField(
        required=False, choices=[("", "All"), *((each, each.capitalize()) for each in (*KINDS, *TAGS))]
    )
    order = forms.ChoiceField(required=False, choices=[(each, each) for each in ORDERS])

    def sift(self, monsters: list[Monster]) -> list[Monster]:
        self.is_valid()
        words = self.cleaned_data.get("q", "").casefold().replace(",", " ").split()
        kind = self.cleaned_data.get("kind")
        if kind:
            monsters = [
                each for each in monsters if (KINDS[kind](each) if kind in KINDS else kind in each.tags)
            ]
        found = [each for each in monsters if all(word in _text(each) for word in words)]
        return sorted(found, key=ORDERS[self.cleaned_data.get("order") or "Weakest first"])


def _text(monster: Monster) -> str:
    words = (monster.name, monster.description, *monster.tags, *monster.abilities, *monster.powers)
    return " ".join(words).casefold()
