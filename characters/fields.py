from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import offer
from campaign.games import Game
from characters.faces.bands import Ticks
from rules import RuleError, tnt


@contextmanager
def as_invalid() -> Iterator[None]:
    """Makes what the rules refuse an error of the field or form that is being cleaned."""
    try:
        yield
    except RuleError as error:
        raise forms.ValidationError(str(error)) from error


def as_choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class PickForm(forms.Form):
    """Its first field offers the `choices`, by id."""

    def __init__(self, data: QueryDict | None, choices: list[tuple[int, str]]) -> None:
        super().__init__(data)
        offer(self, next(iter(self.fields)), choices)


class AttributeField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(choices=as_choices(tnt.ATTRIBUTES), **kwargs)


class WhoField(forms.TypedMultipleChoiceField):
    """Several characters, by id. The form offers its choices."""

    widget = Ticks

    def __init__(self, **kwargs: Any) -> None:
        messages = {"required": "Choose at least one.", "invalid_choice": "One of those is no longer here."}
        super().__init__(coerce=int, error_messages=messages, **kwargs)


class MoneyField(forms.CharField):
    """Gold as people type it, cleaned to hundredths. An initial value is in hundredths too."""

    # Gold pieces, until `count_in` says otherwise.
    game: Game | type[Game] = Game

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.TextInput({"inputmode": "decimal", "autocomplete": "off"}))
        super().__init__(**kwargs)

    def prepare_value(self, value: Any) -> Any:
        return self.game.money_to_edit(value) if isinstance(value, int) else value

    def clean(self, value: Any) -> int | None:
        text = super().clean(value)
        with as_invalid():
            return self.game.parse_money(text) if text else None


def count_in(game: Game, form: forms.Form) -> None:
    """Make the form's money fields read and write this game's coins."""
    for field in form.fields.values():
        if isinstance(field, MoneyField):
            field.game, field.help_text = game, field.help_text or game.money_hint
            field.widget.attrs["inputmode"] = game.money_keyboard
