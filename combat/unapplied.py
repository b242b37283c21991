"""What becomes of a rolled result when its fight or conflict ends, in either game."""

from collections.abc import Sequence

from django import forms
from django.db import models

from rules.names import listed


class Unapplied(models.TextChoices):
    """What becomes of a result that is rolled, but not yet applied, at the end."""

    APPLY = "apply", "Apply it first"
    DISCARD = "discard", "Discard it"


_MOST_NAMED = 12


class UnappliedField(forms.ChoiceField):
    """Neither choice is ticked. Where nothing was waiting when the form was drawn, it is not asked."""

    def __init__(self, label: str, consequences: Sequence[str]) -> None:
        most, more = consequences[:_MOST_NAMED], len(consequences[_MOST_NAMED:])
        super().__init__(
            label=label,
            choices=Unapplied.choices,
            required=False,
            widget=forms.RadioSelect if label else forms.HiddenInput,
            help_text=f"If it is applied: {listed([*most, *[f'{more} more'] * bool(more)])}." if most else "",
        )
