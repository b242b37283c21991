from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import EditForm, NameField, WholeField, offer
from characters.access import choices, everyone, picked
from characters.faces.bands import Ticks
from characters.models import Character, Shown
from combat import access
from combat.fights.endings import Ending
from combat.fights.melees import TROUBLES
from combat.models import Fight
from combat.rounds.melee import Melee
from combat.unapplied import UnappliedField
from rules.tnt import Side

MOST_LOSS = 1_000_000
NEW_MELEE = 0
_SIDES = [(Side.PARTY.value, "The party"), (Side.FOES.value, "The foes")]
Choices = Sequence[tuple[int, str]]


def people_in(fight: Fight) -> Choices:
    with untracked_reads():
        return choices(row.character for row in access.combatants(fight))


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
        help_text="How many, a name and the MR: 3 orcs 20 and 2d6 rats 4. A boss has two MRs: Murgo 80/80. "
        "One from the bestiary needs no MR.",
        error_messages={"required": "Type the monsters first, such as 6 orcs 20."},
        widget=forms.TextInput(
            {"placeholder": "6 orcs 20", "autofocus": True, "autocomplete": "off", "list": "bestiary-names"}
        ),
    )
    shown = ShownField()


class WhoForm(forms.Form):
    characters = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=Ticks,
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

    def chosen(self, seat: Seat) -> list[Character]:
        return picked(everyone(seat), self.cleaned_data["characters"])


class SidesField(forms.MultipleChoiceField):
    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            choices=_SIDES,
            required=False,
            widget=forms.CheckboxSelectMultiple,
        )

    def prepare_value(self, value: Any) -> Any:
        return list(Side) if value is True else value

    def clean(self, value: Any) -> str | bool:
        """One side's name, True for both, or False."""
        sides = set(super().clean(value))
        return str(sides.pop()) if len(sides) == 1 else bool(sides)


class SceneForm(forms.Form):
    surprised = SidesField("Surprised", "Their total is 0 for one round.")
    unready = SidesField("Unready", "Their totals are halved for one round.")
    disadvantaged = SidesField("At a disadvantage", "Their totals are halved until you change this.")
    tight = forms.BooleanField(required=False, label="A tight place, which halves polearms")

    @property
    def scene_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*TROUBLES, "tight")]

    @property
    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in (*TROUBLES, "tight")]


class MeleeForm(EditForm, SceneForm):
    name = NameField(
        40,
        required=False,
        label="Name",
        help_text="Such as The bridge. Players read it once they see someone there.",
    )
    field_order = ["name"]


class QuickFightForm(WhoForm, FoesForm, SceneForm):
    pass


class PlaceForm(forms.Form):
    """Where newcomers go."""

    side = forms.ChoiceField(label="Fighting for", choices=_SIDES, required=False, widget=forms.RadioSelect)
    melee = forms.TypedChoiceField(label="In", coerce=int, required=False, empty_value=None)

    def offer_places(self, names: Mapping[int, str], side: Side) -> None:
        self.initial["side"] = side.value
        offer(self, "melee", names)
        if len(names) < 2:
            self.fields["melee"].widget = forms.HiddenInput()

    def place(self) -> tuple[Side, int | None]:
        return Side(self.cleaned_data["side"] or self.initial["side"]), self.cleaned_data["melee"]


class ReinforceForm(PlaceForm, FoesForm):
    pass


class BringInForm(PlaceForm, WhoForm):
    pass


class MoveForm(WhoForm):
    melee = forms.TypedChoiceField(label="To", coerce=int, initial=NEW_MELEE, widget=forms.RadioSelect)
    name = NameField(
        40,
        required=False,
        label="Name of the new melee",
        widget=forms.TextInput({"data-when": f"melee={NEW_MELEE}"}),
    )


class EndingForm(forms.Form):
    ending = forms.ChoiceField(
        label="How it ends",
        choices=Ending.choices,
        required=False,
        widget=forms.RadioSelect,
        help_text="Winners throw a die for each spent missile, and find it on a 5 or 6. "
        "After any other ending, missiles are listed as left behind, and you can give them back.",
    )

    def __init__(self, data: QueryDict | None, now: Melee, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        hurt = [share for share in now.shares.values() if share.loss.value]
        self.fields["rolled"] = UnappliedField(
            f"Round {now.fight.round} is rolled, and not yet applied" if now.fight.rolled else "",
            [f"{each.fighter.name} loses {each.loss.value:,}{' and falls' * each.falls}" for each in hurt],
        )
        self.order_fields(["rolled"])


class LeftBehindForm(WhoForm):
    fate = forms.ChoiceField(
        label="What becomes of it",
        choices=[("back", "Give it all back"), ("lost", "It is lost for good")],
        initial="back",
        widget=forms.RadioSelect,
    )


class ShowForm(WhoForm):
    shown = ShownField()


class FacesForm(forms.Form):
    faces = forms.CharField(
        label="The faces that you threw, in order",
        error_messages={"required": "Type the faces first, such as 3 3 2 5."},
        widget=forms.TextInput({"autofocus": True, "autocomplete": "off"}),
    )


class TotalForm(forms.Form):
    total = WholeField(0, MOST_LOSS, required=False, help_text="Leave it empty to go by the dice.")


class LossesForm(forms.Form):
    """A field for each loser. An empty one stands for the rules' figure, so that it follows later changes."""

    def __init__(self, data: QueryDict | None, now: Melee) -> None:
        super().__init__(data)
        self.losers = {}
        for share in now.shares_by_the_rules.values():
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
