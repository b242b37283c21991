from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import EditForm, NameField, WholeField, offer
from characters.fields import WhoField
from characters.models import Character


class NameForm(forms.Form):
    name = NameField()


class RenameForm(EditForm, NameForm):
    pass


class MoveForm(forms.Form):
    who = WhoField(label="Who joins")


class FoundForm(NameForm):
    who = WhoField(label="Who joins", required=False)


class HirelingForm(NameForm):
    mr = WholeField(1, 10_000, label="Monster Rating")
    armour = WholeField(0, 1_000, initial=0)
    player_id = forms.TypedChoiceField(label="Run by", coerce=int, empty_value=None, required=False)

    def offer_players(self, seat: Seat) -> None:
        players = [(each.user_id, str(each)) for each in seat.members if Seat(each.user, each).plays]
        offer(self, "player_id", [("", "The GM"), *players])


class EditHirelingForm(EditForm, HirelingForm):
    def __init__(self, data: QueryDict | None, hireling: Character) -> None:
        super().__init__(data, {name: getattr(hireling, name) for name in HirelingForm.base_fields})
