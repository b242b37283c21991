from dataclasses import dataclass
from typing import Any

from django import forms
from django.http import QueryDict

from characters.advancement.actions import Step
from characters.fields import AttributeField, as_choices
from rules import tnt
from rules.tnt import advancement

_CHOICE_LABELS = {"family": "Weapon family", "armour": "Kind of armour"}


@dataclass(frozen=True)
class EdgeOption:
    edge: tnt.Edge
    held: list[tnt.EdgePick]
    picker: forms.BoundField | None

    @property
    def exhausted(self) -> bool:
        return not self.edge.choice and any(pick.rank >= self.edge.ranks for pick in self.held)


class EdgeForm(forms.Form):
    """An Edge, and a family or a suit for those that need one."""

    def __init__(self, data: QueryDict | None, hero: tnt.Hero, book: tnt.Book, required: bool = True) -> None:
        super().__init__(data)
        self.hero, self.book = hero, book
        self.fields["edge"] = forms.ChoiceField(
            choices=as_choices(book.edges.names),
            required=required,
            error_messages={"required": "Choose an Edge."},
        )
        for edge in book.edges:
            if options := book.choices_for(edge):
                choices = [("", "Choose…"), *as_choices(options)]
                label = _CHOICE_LABELS[edge.choice]
                self.fields[edge.choice] = forms.ChoiceField(choices=choices, required=False, label=label)

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        edge = self.book.edges.find(given.get("edge", ""))
        given["choice"] = given.get(edge.choice, "") if edge else ""
        if edge and edge.choice and not given["choice"]:
            self.add_error(edge.choice, f"{edge.name} needs a {_CHOICE_LABELS[edge.choice].lower()}.")
        return given

    @property
    def options(self) -> list[EdgeOption]:
        return [
            EdgeOption(
                edge,
                [pick for pick in self.hero.edges if pick.edge == edge.name],
                self[edge.choice] if edge.choice else None,
            )
            for edge in self.book.edges
        ]


class LevelForm(EdgeForm):
    """The choices for a run of levels, of which at most one brings an Edge."""

    def __init__(self, data: QueryDict | None, hero: tnt.Hero, book: tnt.Book, levels: range) -> None:
        super().__init__(data, hero, book, required=False)
        count = advancement.free_points(hero, book)
        self.edge_level = next(filter(advancement.brings_edge, levels), None)
        self.points = {level: [f"point_{level}_{n}" for n in range(1, count + 1)] for level in levels}
        for names in self.points.values():
            for number, name in enumerate(names, 1):
                self.fields[name] = AttributeField(
                    label="Free point" + (f" {number}" if count > 1 else ""),
                    error_messages={"required": "Choose where this point goes."},
                )

    @property
    def levels(self) -> list[tuple[int, list[forms.BoundField]]]:
        return [(level, [self[name] for name in names]) for level, names in self.points.items()]

    def steps(self) -> list[Step]:
        given = self.cleaned_data
        edge = {"edge": given["edge"], "choice": given["choice"]}
        return [
            Step(level, tuple(given[name] for name in names), **(edge if level == self.edge_level else {}))
            for level, names in self.points.items()
        ]
