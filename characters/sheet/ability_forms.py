"""What a creature can do besides fight hand to hand."""

from typing import Any

from django import forms

from campaign.forms import EditForm, NameField, WholeField
from characters.fields import as_invalid
from rules import tnt

MOST_NAMES = 20
LONGEST_NAME = 60
MOST_YARDS = 10_000


class NamesField(NameField):
    """Names with commas between them, as a list."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(MOST_NAMES * (LONGEST_NAME + 2), required=False, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> list[str]:
        names = list(dict.fromkeys(filter(None, map(str.strip, super().clean(value).split(",")))))
        if len(names) > MOST_NAMES or any(len(name) > LONGEST_NAME for name in names):
            raise forms.ValidationError(
                f"Give at most {MOST_NAMES} names of up to {LONGEST_NAME} characters, with commas between."
            )
        return names


class AbilitiesForm(forms.Form):
    """Call `know` before validating."""

    abilities = NamesField(
        label="Special abilities", help_text="Such as Flight, Poison. Each adds 10% to its rating."
    )
    missile_range = WholeField(
        0, MOST_YARDS, required=False, label="Missile range", help_text="In yards. 0 if it does not shoot."
    )
    powers = NamesField(label="Powers it casts", help_text="Such as Magic Missile, Curse.")

    def know(self, book: tnt.Book) -> None:
        self.book = book

    def clean_missile_range(self) -> int:
        return int(self.cleaned_data["missile_range"] or 0)

    def clean_powers(self) -> list[str]:
        # A power that has left the Book since may stay.
        had = self.initial.get("powers", ())
        with as_invalid():
            names = [n if n in had else self.book.powers[n].name for n in self.cleaned_data["powers"]]
        return list(dict.fromkeys(names))


class EditAbilitiesForm(EditForm, AbilitiesForm):
    pass
