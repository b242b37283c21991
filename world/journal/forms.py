from django import forms
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import EditForm, NameField, ProseField, offer
from campaign.log import entries as log
from campaign.log.index import FAMILIES
from characters import access as characters
from world.journal import access

LONGEST_RECAP = 100_000


class RecapForm(EditForm):
    title = NameField(120)
    text = ProseField(LONGEST_RECAP, 14, label="What happened")


def _choice(missing: str) -> forms.ChoiceField:
    # The same words for a secret as for something that never was.
    return forms.ChoiceField(required=False, error_messages={"invalid_choice": missing})


class LogFilterForm(forms.Form):
    night = _choice("There is no such night. Choose one from the list.")
    character = _choice("There is no such character. Choose one from the list.")
    kind = _choice("There is no such kind. Choose one from the list.")
    preparation = forms.BooleanField(required=False, label="Show preparation")

    def __init__(self, data: QueryDict, seat: Seat) -> None:
        super().__init__(data)
        if not seat.is_gm:
            del self.fields["preparation"]
        self.nights = {str(night.pk): night for night in access.nights_begun(seat)}
        known = characters.known(seat).order_by("npc", "name").values_list("pk", "name")
        nights = {pk: access.dated(night) for pk, night in self.nights.items()}
        offer(self, "night", {"": "Any night"} | nights)
        offer(self, "character", [("", "Anyone"), *known])
        offer(self, "kind", {"": "Any kind"} | {key: label for key, (label, _) in FAMILIES.items()})

    def log_filter(self) -> log.LogFilter:
        night = self.nights.get(self.cleaned_data["night"])
        return log.LogFilter(
            first=(night and night.first_event) or 1,
            last=night.last_event if night else None,
            family=self.cleaned_data["kind"],
            character_id=int(self.cleaned_data["character"] or 0),
        )
