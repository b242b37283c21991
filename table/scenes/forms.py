from typing import Any

from django import forms

from campaign.access import Seat
from campaign.forms import NameField, offer
from campaign.models import Membership
from campaign.scenes import SceneField
from characters import access


class WhereForm(forms.Form):
    scene = SceneField()


class PeopleForm(forms.Form):
    people = forms.TypedMultipleChoiceField(
        label="Who is in it",
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        required=False,
        help_text="GMs are in every scene. Each player reads what is said while they are in it.",
        error_messages={"invalid_choice": "One of them is no longer a player here. Choose again."},
    )

    def __init__(self, data: Any, seat: Seat, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.members = [each for each in seat.members if not each.is_gm]
        played: dict[int | None, list[str]] = {}
        for name, player, borrower in access.at_hand(seat).values_list("name", "player", "borrower"):
            played.setdefault(borrower or player, []).append(name)
        names = ((each, ", ".join(played.get(each.user_id, [])[:3])) for each in self.members)
        offer(self, "people", [(each.pk, f"{each} ({who})" if who else str(each)) for each, who in names])

    def chosen(self) -> list[Membership]:
        return [each for each in self.members if each.pk in self.cleaned_data["people"]]


class SceneForm(PeopleForm):
    title = NameField()
    field_order = ["title"]
