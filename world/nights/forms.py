from datetime import datetime
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone

from accounts.forms import ZoneField
from campaign.engine.refusal import Refusal
from campaign.forms import NameField, WholeField, offer
from world.models import NightAnswer
from world.nights.actions import MOST_HOURS
from world.nights.times import moment

LAST_YEAR = 2200


class WallTimeField(forms.Field):
    """A date and time with no zone. Django's own field would read it in the server's."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        if not value:
            return None
        try:
            local = datetime.fromisoformat(value)
        except ValueError as error:
            raise forms.ValidationError("Give a date and a time.") from error
        if local.tzinfo or not 2000 <= local.year <= LAST_YEAR:
            raise forms.ValidationError(f"Give a local date and time between the years 2000 and {LAST_YEAR}.")
        return local


class PlanForm(forms.Form):
    title = NameField(initial="Game night")
    date = WallTimeField(label="Date and time")
    zone = ZoneField()
    hours = WholeField(1, 24, label="Hours to set aside", initial=4)

    def dates(self) -> dict[str, datetime]:
        return {name: value for name, value in self.cleaned_data.items() if isinstance(value, datetime)}

    def clean(self) -> None:
        zone = self.cleaned_data.get("zone")
        for name, local in self.dates().items() if zone else ():
            try:
                if moment(local, str(zone)) < timezone.now() and local != self.initial.get(name):
                    self.add_error(name, "That time has passed.")
            except Refusal as refusal:
                self.add_error(name, str(refusal))


class ProposeForm(PlanForm):
    second = WallTimeField(label="Or (optional)", required=False)
    third = WallTimeField(label="Or a third date", required=False)
    fourth = WallTimeField(label="Or a fourth date", required=False)
    weeks = WholeField(1, 26, label="Weeks running", initial=1, help_text="More than 1 repeats it weekly.")

    field_order = ["title", "date", "second", "third", "fourth", "zone", "hours", "weeks"]


class AnswerForm(forms.Form):
    reply = forms.ChoiceField(choices=NightAnswer.Reply.choices)


class FixForm(forms.Form):
    drop_rivals = forms.BooleanField(
        required=False, initial=True, label="Call off the other dates that were proposed with it"
    )


class StartForm(forms.Form):
    night = forms.TypedChoiceField(label="Which night?", coerce=int, widget=forms.RadioSelect)
    title = NameField(label="Title, if it is unplanned", required=False)


class RecordForm(forms.Form):
    title = NameField()
    hours = forms.DecimalField(label="Hours played", min_value=0, max_value=MOST_HOURS, decimal_places=2)
    attended = forms.TypedMultipleChoiceField(
        label="Who came", coerce=int, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: QueryDict | None, people: dict[int, str], **initial: Any) -> None:
        super().__init__(data, initial=initial)
        offer(self, "attended", people)
