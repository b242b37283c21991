from typing import Any

from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, offer
from characters.actions.roster import players


class PlayerForm(forms.Form):
    player_id = forms.TypedChoiceField(label="Played by", coerce=int, empty_value=None)

    def __init__(self, data: QueryDict | None, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self, "player_id", [(pk, str(member)) for pk, member in players(seat).items()])


class RandomForm(PlayerForm):
    name = NameField(required=False, help_text="Leave it empty for a random one.")
    race = forms.ChoiceField(required=False)
    character_class = forms.ChoiceField(label="Class", required=False)

    field_order = ["name", "race", "character_class"]

    def __init__(self, data: QueryDict | None, seat: Seat) -> None:
        super().__init__(data, seat, initial={"player_id": seat.user.pk})
        for field, names in (("race", seat.book.races.names), ("character_class", seat.book.classes.names)):
            offer(self, field, [("", "Any"), *((name, name) for name in names)])
        self.fields["player_id"].required = False
        if not seat.is_gm:
            del self.fields["player_id"]
