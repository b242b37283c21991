"""Forms that set attributes and skills: the steps of creation, a quick NPC, and the GM's corrections."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from campaign import pictures
from campaign.forms import NameField, ProseField, Versioned
from characters.models import Shown
from characters.sheet.story import PORTRAIT
from rules import pool
from rules.names import find_name
from rules.pool.character_file import MAX_BACKSTORY
from rules.pool.creation import attribute_pool

BLANK_ROWS = 3


class PointsField(forms.TypedChoiceField):
    """A few points. Left out, it counts as the least."""

    def __init__(self, least: int, most: int, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.RadioSelect)
        kwargs.setdefault("empty_value", least)
        choices = [(points, str(points)) for points in range(least, most + 1)]
        messages = {"invalid_choice": f"Choose from {least} to {most}."}
        super().__init__(choices=choices, coerce=int, required=False, error_messages=messages, **kwargs)


class ScoresForm(forms.Form):
    """A subclass asks for the parts that it needs in `prepare`."""

    def __init__(self, data: QueryDict | None, book: pool.Book, hero: pool.Hero, files: Any = None) -> None:
        super().__init__(data, files)
        self.book, self.hero = book, hero
        self._groups: dict[str, list[str]] = {}
        self.prepare()

    def prepare(self) -> None:
        raise NotImplementedError

    def ask_attributes(self, most: int, **options: Any) -> None:
        for name in self.book.attributes:
            score, about = self.hero.attribute(name), pool.ATTRIBUTES[name]
            self.fields[name] = PointsField(1, most, label=name, help_text=about, initial=score, **options)

    def ask_skills(self) -> None:
        for name in dict.fromkeys([*self.book.skills.names, *self.hero.skills]):
            skill = self.book.skill(name)
            self._groups.setdefault(skill.group, []).append(name)
            self.fields[f"skill-{name}"] = PointsField(
                0, pool.MAX_SKILL, label=name, help_text=skill.description, initial=self.hero.skill(name)
            )
        for row in range(BLANK_ROWS):
            self.fields[f"own-{row}"] = NameField(label=f"New skill {row + 1}", required=False)
            self.fields[f"own-{row}-points"] = PointsField(1, pool.MAX_SKILL, label="Its points", initial=1)

    def attribute_fields(self) -> list[BoundField]:
        return [self[name] for name in self.book.attributes if name in self.fields]

    def skill_groups(self) -> list[tuple[str, list[BoundField]]]:
        return [(group, [self[f"skill-{name}"] for name in names]) for group, names in self._groups.items()]

    def own_rows(self) -> list[tuple[BoundField, BoundField]]:
        rows = (f"own-{row}" for row in range(BLANK_ROWS))
        return [(self[row], self[f"{row}-points"]) for row in rows if row in self.fields]

    def other_fields(self) -> list[BoundField]:
        return [self[name] for name in self.declared_fields]

    def clean(self) -> None:
        data = self.cleaned_data
        self.attributes = {name: data[name] for name in self.book.attributes if name in data}
        self.skills = {
            name: data.get(f"skill-{name}", 0) for names in self._groups.values() for name in names
        }
        for typed, points in self.own_rows():
            if data.get(typed.name):
                name = find_name(data[typed.name], self.skills) or self.book.skill(data[typed.name]).name
                if self.skills.get(name):
                    self.add_error(typed.name, f"{name} has its points already.")
                else:
                    self.skills[name] = data.get(points.name, 1)

    def trained(self) -> dict[str, int]:
        return {name: level for name, level in self.skills.items() if level}

    def choices(self) -> Mapping[str, Any]:
        """The draft's columns as a step of creation shows them."""
        return {
            name: value for name, value in self.cleaned_data.items() if name not in ("portrait", "version")
        }

    def to_keep(self) -> Mapping[str, Any]:
        return self.choices()


class AttributesStep(ScoresForm):
    def prepare(self) -> None:
        self.ask_attributes(attribute_pool(self.book) - len(self.book.attributes) + 1)

    def choices(self) -> Mapping[str, Any]:
        return {"attributes": self.attributes}


class SkillsStep(ScoresForm):
    def prepare(self) -> None:
        self.ask_skills()

    def choices(self) -> Mapping[str, Any]:
        return {"skills": self.trained()}


class StoryStep(ScoresForm, Versioned):
    portrait = pictures.PictureField(PORTRAIT, required=False)
    backstory = ProseField(MAX_BACKSTORY, 8)

    def prepare(self) -> None:
        self.remember({"backstory": self.hero.backstory}, required=False)

    def to_keep(self) -> Mapping[str, Any]:
        return self.changes()


class NameStep(ScoresForm):
    name = NameField()

    def prepare(self) -> None:
        self.initial["name"] = self.hero.name


class QuickNpcForm(ScoresForm):
    name = NameField()
    shown = forms.ChoiceField(
        label="Players get", choices=Shown.choices, initial=Shown.HIDDEN.value, widget=forms.RadioSelect
    )

    def prepare(self) -> None:
        self.ask_attributes(pool.MAX_ATTRIBUTE, widget=forms.Select)
        self.ask_skills()

    def npc(self) -> pool.Hero:
        return pool.Hero(name=self.cleaned_data["name"], attributes=self.attributes, skills=self.trained())


class SkillForm(forms.Form):
    skill = NameField(help_text="A skill, a spell or an ability: one from the list, or a new one.")


class CorrectionForm(ScoresForm, Versioned):
    reason = NameField(200, required=False, help_text="Optional. It goes in the log.")

    def prepare(self) -> None:
        self.ask_attributes(pool.MAX_ATTRIBUTE, widget=forms.Select)
        self.ask_skills()
        fields = [*self.attribute_fields(), *(each for _, group in self.skill_groups() for each in group)]
        # A skill that was learnt after the panel opened is not on it, and must not count as cleared.
        asked = [each for each in fields if not self.is_bound or each.name in self.data]
        self.remember({each.name: self.fields[each.name].initial for each in asked})

    def corrections(self) -> tuple[dict[str, int], dict[str, int]]:
        """The attributes and the skills that were touched."""
        touched = self.changes()
        skills = {
            name: level
            for name, level in self.skills.items()
            if f"skill-{name}" in touched or level != self.cleaned_data.get(f"skill-{name}", 0)
        }
        return {name: score for name, score in self.attributes.items() if name in touched}, skills
