from django import forms
from django.http import QueryDict

from adventures.adventuring import adventuring
from adventures.play.delve import living
from campaign.access import Seat
from campaign.forms import WholeField, offer
from parties.access import parties
from parties.models import Party
from rules.adventures.generator import FEWEST_ROOMS, MOST_ROOMS
from rules.adventures.stocking import Danger

LARGEST_SEED = 10**15


class StockForm(forms.Form):
    danger = forms.TypedChoiceField(coerce=Danger, widget=forms.RadioSelect, initial=Danger.FAIR.value)
    party = forms.TypedChoiceField(coerce=int, label="Fitted to")
    seed = WholeField(
        0, LARGEST_SEED, required=False, help_text="Left empty, it is random, and the log tells you which."
    )
    on_table = forms.BooleanField(required=False, initial=True, label="Put it on the table at once")

    def __init__(self, data: QueryDict | None, seat: Seat, party: Party) -> None:
        super().__init__(data, initial={"party": party.number})
        game = adventuring(seat).stocking
        dangers = [
            (danger.value, f"{danger.title()}: {chances.band:.0%}, and {chances.boss:.0%} against the boss")
            for danger, chances in game.chances.items()
        ]
        field = self.fields["danger"]
        offer(self, "danger", dangers + [("", "Leave the rooms empty")] * (not field.required))
        field.label, field.help_text = f"Danger, as the chance {game.measure}", game.caveat

        def named(each: Party) -> str:
            count = len(living(seat, each))
            return f"{each} ({count} in it)" if count else f"{each} (nobody yet)"

        offer(self, "party", [(each.number, named(each)) for each in parties(seat)])
        if not all(living(seat, each) for each in parties(seat)):
            self.fields["party"].help_text = f"With nobody in it, that is {game.usual_party}."


class DrawForm(StockForm):
    field_order = ["rooms", "seed", "danger", "party", "on_table"]

    rooms = WholeField(
        FEWEST_ROOMS, MOST_ROOMS, initial=12, help_text=f"From {FEWEST_ROOMS} to {MOST_ROOMS}."
    )
    danger = forms.TypedChoiceField(
        coerce=Danger, widget=forms.RadioSelect, initial=Danger.FAIR.value, required=False
    )
    on_table = forms.BooleanField(required=False, label="Put it on the table at once")


class ShippedForm(forms.Form):
    name = forms.ChoiceField()
    on_table = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, seat: Seat) -> None:
        super().__init__(data)
        offer(self, "name", [(name, name) for name in adventuring(seat).shipped])
