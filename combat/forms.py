from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import WholeField, offer
from characters.models import Shown
from combat.melee import Melee

MOST_LOSS = 1_000_000
Choices = Sequence[tuple[int, str]]


class ShownField(forms.ChoiceField):
    def __init__(self) -> None:
        super().__init__(
            label="What players see",
            choices=Shown.choices,
            initial=Shown.NAMED.value,
            widget=forms.RadioSelect,
        )


class FoesForm(forms.Form):
    line = forms.CharField(
        label="Monsters",
        help_text="How many, a name and the MR. Put commas between kinds. A boss has two MRs: Murgo 80/80.",
        error_messages={"required": "Type the monsters first, such as 6 orcs 20."},
        widget=forms.TextInput({"placeholder": "6 orcs 20", "autofocus": True, "autocomplete": "off"}),
    )
    shown = ShownField()


class WhoForm(forms.Form):
    characters = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Choose at least one.",
            "invalid_choice": "One of those can no longer be chosen. Close this and open it again.",
        },
    )

    def __init__(
        self, data: QueryDict | None, label: str, among: Choices, ticked: Iterable[int] = ()
    ) -> None:
        super().__init__(data, initial={"characters": list(ticked)})
        self.fields["characters"].label = label
        offer(self, "characters", among)


class QuickFightForm(WhoForm, FoesForm):
    pass


class ShowForm(WhoForm):
    shown = ShownField()


class FacesForm(forms.Form):
    faces = forms.CharField(
        label="The faces that you threw, in order",
        error_messages={"required": "Type the faces first, such as 3 3 2 5."},
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )


class LossesForm(forms.Form):
    """A field for each loser. An empty one stands for the rules' figure, so that it follows later changes."""

    def __init__(self, data: QueryDict | None, now: Melee, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.losers = {}
        for share in now.by_the_rules.shares:
            combatant = now.combatants[share.fighter.id]
            name = f"loss_{combatant.character_id}"
            self.losers[name] = combatant.character
            self.fields[name] = WholeField(
                0,
                MOST_LOSS,
                required=False,
                initial=combatant.ruled_loss,
                label=f"{combatant} loses",
                help_text=f"Share {share.damage}, armour {share.armour}: {share.loss} by the rules.",
            )
            self.fields[name].widget.attrs["placeholder"] = str(share.loss)
