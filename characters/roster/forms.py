from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, offer
from characters.fields import as_choices
from characters.models import Shown, Standing
from characters.roster.actions import players


class PlayerForm(forms.Form):
    player_id = forms.TypedChoiceField(label="Played by", coerce=int, empty_value=None)

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self, "player_id", [(pk, str(member)) for pk, member in players(seat).items()])


class StandingForm(forms.Form):
    standing = forms.ChoiceField(choices=Standing.choices)


class ShownForm(forms.Form):
    shown = forms.ChoiceField(label="Players get", choices=Shown.choices, widget=forms.RadioSelect)


class NpcForm(forms.Form):
    npc_shown = forms.ChoiceField(
        label="Make it",
        required=False,
        choices=[
            ("", "A player's character"),
            (Shown.HIDDEN.value, "An NPC, hidden"),
            (Shown.NAMED.value, "An NPC, known by name"),
            (Shown.FULL.value, "An NPC, shown in full"),
        ],
    )


class OwnerForm(PlayerForm, NpcForm):
    """Asks a GM whose a new character is."""

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, seat, initial={"player_id": seat.user.pk}, **kwargs)
        self.campaign, self.book = seat.campaign, seat.book
        self.fields["player_id"].required = False
        self.fields["player_id"].help_text = "Unless it is an NPC."
        if not seat.is_gm:
            del self.fields["player_id"], self.fields["npc_shown"]

    def owner(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in ("player_id", "npc_shown") if name in self.fields}


class RandomForm(OwnerForm):
    name = NameField(required=False, help_text="Leave it empty for a random one.")

    field_order = ["name"]


class RandomHeroForm(RandomForm):
    race = forms.ChoiceField(required=False)
    character_class = forms.ChoiceField(label="Class", required=False)

    field_order = ["name", "race", "character_class"]

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat)
        for field, names in (("race", seat.book.races.names), ("character_class", seat.book.classes.names)):
            offer(self, field, [("", "Any"), *as_choices(names)])
