from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from campaign.awaited.waits import Wait
from campaign.deadlines.pace import MOST_HOURS, hours_in_words
from campaign.forms import WholeField, offer

CAMPAIGNS, NONE, OWN = "campaign", "none", "own"
# One character's standing orders, by the name of their field in the game's form.
Orders = Mapping[str, Any]


def span(hours: int) -> dict[str, Any]:
    """What a `SpanForm` starts with."""
    return {"amount": hours, "unit": 1} if hours % 24 else {"amount": hours // 24 or 2, "unit": 24}


class SpanForm(forms.Form):
    """`hours` is 0 for no deadline, and None for the campaign's."""

    limit = forms.ChoiceField(
        label="Deadline", widget=forms.RadioSelect, choices=[(OWN, "Players have this long"), (NONE, "None")]
    )
    amount = WholeField(0, MOST_HOURS, label="How long", required=False)
    unit = forms.TypedChoiceField(label="Counted in", coerce=int, choices=[(24, "Days"), (1, "Hours")])

    def clean(self) -> None:
        given = self.cleaned_data
        if given.get("limit") == OWN and not self.errors:
            given["hours"] = (given["amount"] or 0) * given["unit"]
            if not 1 <= given["hours"] <= MOST_HOURS:
                self.add_error("amount", f"Give from 1 hour to {hours_in_words(MOST_HOURS)}.")
        elif given.get("limit") != OWN and given.get("amount") and "amount" in self.changed_data:
            self.add_error(
                "amount", "You typed a time, but did not choose it above. Choose it, or empty this."
            )
        else:
            given["hours"] = 0 if given.get("limit") == NONE else None


class FightForm(SpanForm):
    runs_itself = forms.BooleanField(
        required=False,
        label="It runs itself",
        help_text="A round is fought when all are ready. It stops for you before it kills, or for a ruling.",
    )
    field_order = ["runs_itself"]

    def __init__(self, data: Any, campaigns_hours: int, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        usual = f"The campaign's: {hours_in_words(campaigns_hours) if campaigns_hours else 'none'}"
        offer(self, "limit", [(CAMPAIGNS, usual), (NONE, "None"), (OWN, "Players have this long")])


class ExtendForm(SpanForm):
    waits = forms.MultipleChoiceField(
        label="For",
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Tick at least one.",
            "invalid_choice": "One of those has been answered since. Close this and open it again.",
        },
    )
    field_order = ["waits"]

    def __init__(self, data: Any, waits: Sequence[Wait], **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        offer(self, "waits", [(wait.identity, str(wait)) for wait in waits])
        offer(self, "limit", [(OWN, "Give this much longer"), (NONE, "Cancel it")])


class AwayForm(forms.Form):
    back_on = forms.DateField(
        label="Back on",
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        input_formats=["%Y-%m-%d"],
        error_messages={"invalid": "Type the day as year-month-day, such as 2030-03-14."},
        help_text="Leave it empty to be away until you say that you are back.",
    )


class OrdersForm(forms.Form):
    """Each game adds its fields. A `Default.order` names one of them."""

    def orders(self) -> Orders:
        return {name: value for name, value in self.cleaned_data.items() if value}

    @classmethod
    def in_words(cls, orders: Orders) -> list[str]:
        """A clause for each order."""
        return []
