"""One form for each step of making a character. `creation_steps` puts them in order."""

from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html

from campaign.engine.context import ActionContext
from campaign.forms import NameField, offer
from characters.creation import actions, drafts
from characters.creation.faith_choices import check_faith, god_choices, order_choices
from characters.faces.drawing import emblem
from characters.fields import as_invalid
from characters.models import Draft
from rules import RuleError, tnt
from rules.emblems import WANDERER, guess
from rules.names import listed
from rules.tnt import origins, outfit
from rules.tnt.attributes import INCAPACITATED_AT

_GRIPS = {"2h": "two-handed", "1½h": "hand-and-a-half", "1h": "one-handed"}
_USES = {
    "STR": "Melee adds, and how much you can carry.",
    "DEX": "Melee and missile adds, and your move. Load lowers it.",
    "CON": "The damage that you can take.",
    "INT": "Wits, and the power of spells.",
    "LUC": "Melee and missile adds, and saves against chance.",
    "CHA": "Winning people over, and the power of miracles.",
    "ESS": "What spells and miracles are paid with.",
}


class StepForm(forms.Form):
    """By default a step's fields are the draft's columns of the same names."""

    def __init__(self, data: QueryDict | None, draft: Draft, book: tnt.Book, files: Any = None) -> None:
        super().__init__(data, files)
        self.draft, self.book = draft, book
        self.initial = {name: getattr(draft, name) for name in self.fields}
        self.prepare()

    def prepare(self) -> None:
        """Offer what depends on the draft and the Book."""

    def choices(self) -> dict[str, Any]:
        """The draft's columns as this step leaves them."""
        return dict(self.cleaned_data)

    def summary(self) -> str:
        return ", ".join(str(value) for value in self.cleaned_data.values() if value)

    def keep(self, act: ActionContext) -> None:
        actions.choose(act, self.draft, self.choices(), self.summary())


def _cards(label: str, missing: str) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, widget=forms.RadioSelect, error_messages={"required": missing})


def card(value: str, title: str, *lines: str) -> tuple[str, str]:
    return value, format_html("<span><b>{}</b> <small>{}</small></span>", title, " ".join(lines))


class ClassForm(StepForm):
    character_class = _cards("Class", "Choose a class.")
    god = forms.ChoiceField(required=False)
    order = forms.ChoiceField(
        label="Magical order", required=False, help_text="For spell casters, if they wish."
    )

    def prepare(self) -> None:
        cards = []
        for calling in self.book.classes:
            growth = f"Each level: +2 {listed(calling.primary)}, +1 {listed(calling.secondary)}."
            value, words = card(calling.name, calling.name, calling.description, growth)
            cards.append((value, format_html("{}{}", emblem(guess(calling.name, WANDERER)), words)))
        offer(self, "character_class", cards)
        offer(self, "god", god_choices(self.book))
        devout = listed(f"{calling.name}s" for calling in self.book.classes if calling.needs_god)
        self.fields["god"].help_text = f"Anyone may have one. {devout} must, and work that god's miracles."
        offer(self, "order", order_choices(self.book))
        if not self.book.orders:
            del self.fields["order"]

    def clean(self) -> None:
        check_faith(self, self.book)


class AssignForm(StepForm):
    def prepare(self) -> None:
        scores = sorted(set(drafts.totals(self.draft)), reverse=True)
        suggested = drafts.suggestion(self.draft, self.book)
        self.initial = drafts.placed(self.draft) or suggested
        for short, name in tnt.ATTRIBUTE_NAMES.items():
            self.fields[short] = forms.TypedChoiceField(
                label=f"{name} ({short})",
                coerce=int,
                choices=[(score, score) for score in scores],
                help_text=_USES[short],
                widget=forms.Select({"data-suggested": suggested[short]}),
            )

    def clean(self) -> None:
        if not self.errors:
            with as_invalid():
                tnt.check_assignment(drafts.totals(self.draft), self.cleaned_data)
                origins.check_homeland(self.draft.homeland, self.cleaned_data)

    def choices(self) -> dict[str, Any]:
        """Passing through leaves them as they were before a foreigner's swap."""
        unchanged = self.cleaned_data == drafts.placed(self.draft)
        return {} if unchanged else {"attributes": dict(self.cleaned_data)}

    def summary(self) -> str:
        return ", ".join(f"{name} {score}" for name, score in self.cleaned_data.items())


class RaceForm(StepForm):
    race = _cards("Race", "Choose a race.")

    def prepare(self) -> None:
        cards = []
        for race in self.book.races:
            dice = f"High die to {' or '.join(race.raises)}, low die from {' or '.join(race.lowers)}."
            cards.append(card(race.name, race.name, race.description, dice if race.rolls else ""))
        offer(self, "race", cards)

    def choices(self) -> dict[str, Any]:
        changed = self.cleaned_data["race"] != self.draft.race
        return {**self.cleaned_data, **({"raised": "", "lowered": "", "homeland": ""} if changed else {})}


class RaceRollForm(StepForm):
    raised = _cards("Add the high die to", "Choose where the high die goes.")
    lowered = _cards("Take the low die from", "Choose where the low die comes from.")

    def prepare(self) -> None:
        race, roll = self.book.races[self.draft.race], drafts.race_roll(self.draft)
        placed = drafts.placed(self.draft)
        first = {"raised": next(iter(race.raises), ""), "lowered": next(iter(race.lowers), "")}
        for field, names in (("raised", race.raises), ("lowered", race.lowers)):
            after = {name: tnt.apply_race_roll(placed, race, roll, **first | {field: name}) for name in names}
            offer(self, field, [self._change(name, placed[name], after[name][name]) for name in after])
            self.initial[field] = self.initial[field] or first[field]
            self.fields[field].required = bool(names)

    def _change(self, name: str, was: int, score: int) -> tuple[str, str]:
        warning = f"At {score} you would start incapacitated. Go back and place a higher score."
        return card(name, f"{name} {was} → {score}", warning if score <= INCAPACITATED_AT else _USES[name])

    def summary(self) -> str:
        return "the high die to {raised}, the low die from {lowered}".format(**self.cleaned_data)


class WeaponsForm(StepForm):
    arms = _cards("In your hands", "Choose your weapons.")

    def prepare(self) -> None:
        choices = tnt.STARTING_CHOICES.values()
        offer(self, "arms", [(choice.key, choice.label) for choice in choices])
        self.initial["arms"] = self.draft.arms or next(iter(choices)).key
        for choice in choices:
            picks = self.draft.weapons if choice.key == self.draft.arms else choice.picks(self.book)
            places = zip(self._names(choice.key), choice.kinds, choice.options(self.book), picks, strict=True)
            for name, kind, options, pick in places:
                self.fields[name] = forms.ChoiceField(
                    label=f"Which {_GRIPS.get(kind, kind)} weapon" if kind != "polearm" else "Which polearm",
                    required=False,
                    choices=[
                        (each.name, f"{each.name}: {each.dice}d, weighs {each.weight}") for each in options
                    ],
                    widget=forms.Select({"data-arms": choice.key}),
                )
                self.initial[name] = pick

    def _names(self, key: str) -> list[str]:
        return [f"{key}-{place}" for place, _ in enumerate(tnt.STARTING_CHOICES[key].kinds, 1)]

    def choices(self) -> dict[str, Any]:
        key = self.cleaned_data["arms"]
        picks = zip(self._names(key), tnt.STARTING_CHOICES[key].picks(self.book), strict=True)
        weapons = [self.cleaned_data[name] or usual for name, usual in picks]
        return {"arms": key, "weapons": weapons, "outfit": self._outfit(key, weapons)}

    def _outfit(self, key: str, weapons: list[str]) -> dict[str, Any]:
        if not self.draft.outfit:
            return {}
        old, new = drafts.starting_gear(self.draft, self.book), tnt.starting_gear(key, self.book, weapons)
        kept = outfit.carried_over(outfit.Outfit(**self.draft.outfit), old, new)
        outfit.outfitted(new, kept, self.book)
        return asdict(kept)

    def clean(self) -> None:
        if not self.errors:
            try:
                self.choices()
            except RuleError as error:
                raise forms.ValidationError(
                    f"Your outfit was paid for by trading in the old arms, so change it first. {error}"
                ) from error

    def summary(self) -> str:
        return listed(self.choices()["weapons"])


class NameForm(StepForm):
    name = NameField(
        error_messages={"required": "Give your character a name."},
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off", "dir": "auto"}),
    )

    def summary(self) -> str:
        return f"the name {self.cleaned_data['name']}"
