"""Characters that were made elsewhere: on paper, or in a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import HttpRequest, QueryDict
from django.urls import path

from campaign.access import Seat
from campaign.forms import NameField, ProseField, WholeField, offer
from campaign.http import Panel, form_data, panel
from characters.creation.actions import bring_in
from characters.creation.faith_choices import check_faith
from characters.creation.files import CharacterFileForm
from characters.fields import MoneyField, as_choices
from characters.landing import after_making
from characters.roster.forms import OwnerForm
from rules import RuleError, tnt
from rules.tnt import origins, paper
from rules.tnt.character_file import MAX_SCORE, MAX_XP

_PLACES = {
    tnt.Where.WIELDED: ("In hand", "Long Sword +1"),
    tnt.Where.WORN: ("Worn", "Soft Leather"),
    tnt.Where.PACK: ("In the pack", "3 x Torch. For anything unlisted: Loot: Ruby, weighs 1, worth 50"),
    tnt.Where.STORED: ("Stored", "Giant Great Axe"),
}


class UploadForm(CharacterFileForm):
    read = staticmethod(tnt.read_character)


class PaperForm(OwnerForm):
    name = NameField()
    race = forms.ChoiceField()
    character_class = forms.ChoiceField(label="Class")
    god = forms.ChoiceField(required=False)
    order = forms.ChoiceField(label="Magical order", required=False)
    homeland = forms.ChoiceField(label="Foreigner", required=False)
    xp = WholeField(0, MAX_XP, label="XP", required=False)
    gold = MoneyField(required=False)
    edges = ProseField(2000, 2, help_text="Such as: Snap Shot rank 2, or Weapon Mastery (swords)")

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat)
        book = self.book
        offer(self, "race", as_choices(book.races.names))
        offer(self, "character_class", as_choices(book.classes.names))
        optional = {"god": book.gods.names, "order": book.orders.names, "homeland": origins.HOMELANDS}
        for field, names in optional.items():
            offer(self, field, [("", "None"), *as_choices(names)])
        if not book.orders:
            del self.fields["order"]
        for short in tnt.ATTRIBUTES:
            self.fields[short] = WholeField(0, MAX_SCORE, label=short)
            self.fields[f"lost_{short}"] = WholeField(0, MAX_SCORE, label=f"{short} lost", required=False)
        for where, (label, example) in _PLACES.items():
            self.fields[where.value] = ProseField(10_000, 3, label=label, help_text=f"Such as: {example}")

    def sections(self) -> list[tuple[str, str, list[BoundField]]]:
        who = ["name", "race", "character_class", "god", "order", "homeland", "xp", "gold"]
        groups = (
            ("Who", "", [*who, "player_id", "npc_shown"]),
            ("Full scores, before load and amulets", "paper-scores", list(tnt.ATTRIBUTES)),
            ("Points lost, if any", "paper-scores", [f"lost_{short}" for short in tnt.ATTRIBUTES]),
            ("Gear and Edges, one to a line", "", [*(where.value for where in _PLACES), "edges"]),
        )
        return [(title, size, [self[n] for n in names if n in self.fields]) for title, size, names in groups]

    def clean(self) -> None:
        self._read("edges", partial(paper.read_edges, book=self.book))
        for where in _PLACES:
            self._read(where.value, partial(self._gear, where))
        data = self.cleaned_data
        if data.get("homeland") and data.get("race"):
            self._read("homeland", partial(origins.homeland_for, data["race"]))
        check_faith(self, self.book)

    def hero(self) -> tnt.Hero:
        data = self.cleaned_data
        words = ("name", "race", "character_class", "god", "order", "homeland")
        return tnt.Hero(
            **{key: data.get(key, "") for key in words},
            attributes={short: data[short] for short in tnt.ATTRIBUTES},
            lost={short: points for short in tnt.ATTRIBUTES if (points := data[f"lost_{short}"])},
            xp=data["xp"] or 0,
            gold=data["gold"] or 0,
            edges=tuple(data["edges"]),
            items=tuple(item for where in _PLACES for item in data[where.value]),
        )

    def _gear(self, where: tnt.Where, text: str) -> list[tnt.Item]:
        items = paper.read_gear(text, where, self.book)
        tnt.check_gear(items, self.book)
        return items

    def _read(self, field: str, read: Callable[[str], Any]) -> None:
        try:
            if field in self.cleaned_data:
                self.cleaned_data[field] = read(self.cleaned_data[field])
        except RuleError as error:
            self.add_error(field, str(error))


@panel
def type_in(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_play()
    form = PaperForm(form_data(request), seat)
    return Panel(
        "Type in a character",
        "Add the character",
        lambda act: after_making(act, bring_in(act, form.hero(), "typed in", **form.owner())),
        form,
        intro="Copy the paper sheet as it stands. Its scores already include the level-ups for its XP.",
        template="characters/creation/type_in.html",
    )


urlpatterns = [path("characters/type-in/", type_in, name="type_in_character")]
