"""Who goes on a trial, or into the odds."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import QueryDict

from adventures.adventuring import adventuring
from adventures.models.authoring import Lineup
from campaign.access import Seat
from campaign.forms import WholeField, offer
from characters import access as characters
from characters.models import Character
from rules.names import listed

MOST_MEMBERS = 20
ANY = "any"


def candidates(seat: Seat) -> list[Character]:
    return [each for each in characters.at_hand(seat) if not (each.dead or each.is_creature)]


def members(seat: Seat, lineup: Lineup) -> list[Character]:
    """Without any who have died or left since."""
    return [each for each in candidates(seat) if each.pk in lineup.characters] if lineup.characters else []


def in_words(who: Iterable[Character], rolled: Iterable[str]) -> str:
    new = (
        f"{count} new characters{f' ({calling})' * bool(calling)}"
        if count > 1
        else f"a new {calling or 'character'}"
        for calling, count in Counter(rolled).items()
    )
    return listed([*who, *new])


class LineupForm(forms.Form):
    """It opens as `last` had it, or else with one new character."""

    characters = forms.TypedMultipleChoiceField(
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
        label="From the campaign, as they are now",
    )
    rolled = forms.MultipleChoiceField(
        required=False, widget=forms.CheckboxSelectMultiple, label="Newly rolled"
    )
    count = WholeField(1, MOST_MEMBERS, required=False, label="How many of each new one")

    def __init__(self, data: QueryDict | None, seat: Seat, last: Lineup | None) -> None:
        rolled = Counter(last.rolled if last else [""])
        initial = {
            "characters": last.characters if last else [],
            "rolled": [each or ANY for each in rolled],
            "count": max(rolled.values(), default=1),
        }
        super().__init__(data, initial=initial)
        classes, known = adventuring(seat).newcomers.classes(seat), characters.choices(candidates(seat))
        offer(
            self,
            "rolled",
            [(ANY, "Any class" if classes else "A new character"), *zip(classes, classes, strict=True)],
        )
        offer(self, "characters", known)
        if not (known or self.is_bound):
            del self.fields["characters"]

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            callings = ["" if each == ANY else each for each in dict.fromkeys(given["rolled"])]
            given["rolled"] = [each for each in callings for _ in range(given["count"] or 1)]
            given["characters"] = sorted(set(given["characters"]))
            size = len(given["characters"]) + len(given["rolled"])
            if not 1 <= size <= MOST_MEMBERS:
                self.add_error("rolled", f"Choose from 1 to {MOST_MEMBERS} to go. That makes {size}.")
        return given
