from collections.abc import Callable, Iterable
from dataclasses import asdict
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from adventures.models import Adventure
from campaign.forms import EditForm, NameField, ProseField, WholeField, offer
from rules.adventures.exit_lines import Wanted, checked_condition, checked_words
from rules.adventures.limits import LONGEST_PLACE
from rules.adventures.markdown_file import checked_heading
from rules.adventures.values import Pace
from rules.errors import RuleError

MOST_MINUTES = 99_999


class CheckedField(NameField):
    """One line, which a rule may refuse."""

    def __init__(self, check: Callable[[str], str], max_length: int = 80, **kwargs: Any) -> None:
        super().__init__(max_length, **kwargs)
        self.check = check

    def clean(self, value: Any) -> str:
        try:
            return self.check(text) if (text := super().clean(value)) else ""
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


class Suggesting(forms.TextInput):
    """It offers its `names`, and takes anything."""

    names: Iterable[str] = ()

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        field = super().render(
            name, value, {**attrs, "list": f"{name}-names", "autocomplete": "off"}, renderer
        )
        options = format_html_join("", '<option value="{}">', ((each,) for each in self.names))
        return format_html('{}<datalist id="{}-names">{}</datalist>', field, name, options)


class TitleForm(forms.Form):
    # Its usual id would be that of the panel's heading.
    title = NameField(
        widget=forms.TextInput({"id": "adventure-title"}),
        help_text="Players see this when it is on the table.",
    )


class NewAdventureForm(TitleForm):
    heading = CheckedField(checked_heading, label="The place where it starts", initial="1. Entrance")


class AboutForm(EditForm, TitleForm):
    intro = ProseField(LONGEST_PLACE, 5, label="Introduction", help_text="Only GMs read this.")
    move = WholeField(0, MOST_MINUTES, label="Minutes for a move")
    search = WholeField(0, MOST_MINUTES, label="Minutes for a search")
    check = WholeField(
        0, MOST_MINUTES, label="Minutes between checks", help_text="For wanderers. 0 for none."
    )
    chance = forms.TypedChoiceField(
        label="Chance that something comes", coerce=int, choices=[(n, f"{n} in 6") for n in range(1, 7)]
    )
    table = forms.ChoiceField(label="Wandering table", required=False)

    def __init__(self, data: QueryDict | None, row: Adventure, tables: Iterable[str]) -> None:
        pace = Pace(**row.pace)
        super().__init__(data, {"title": row.title, "intro": row.intro, **asdict(pace)})
        names = dict.fromkeys(filter(None, [*tables, pace.table]))
        offer(
            self, "table", [("", "Its own whose name starts with “Wander”"), *zip(names, names, strict=True)]
        )


class NewPlaceForm(forms.Form):
    heading = NameField(label="Name", help_text="A number before it is its key on the map, as in 3. Well.")


class PlaceForm(EditForm):
    heading = NameField(label="Name")
    text = ProseField(LONGEST_PLACE, 16)


class WayForm(forms.Form):
    wording = CheckedField(
        checked_words, 200, label="What players read", help_text="Such as: An oak door in the north wall."
    )
    secret = forms.BooleanField(required=False, label="Secret until it is found")
    condition = CheckedField(
        checked_condition,
        200,
        required=False,
        widget=Suggesting,
        label="Open only if (optional)",
        help_text="Such as: has rope, gold 5, or a word that a cue remembers.",
    )

    def wanted(self) -> Wanted:
        return Wanted(*(self.cleaned_data[name] for name in ("wording", "secret", "condition")))


class WayOutForm(WayForm):
    ending = CheckedField(checked_words, label="It ends the adventure with the word", initial="escaped")


class ExitForm(WayForm):
    to = NameField(widget=Suggesting, label="Leads to", help_text="Pick a place, or name a new one.")
    both_ways = forms.BooleanField(required=False, initial=True, label="Write the way back too")
    back = CheckedField(
        checked_words,
        200,
        required=False,
        label="What players read from the other side",
        help_text="Left empty, it is the same. A secret way is secret from both sides.",
        widget=forms.TextInput({"data-when": "both_ways=on"}),
    )
    field_order = ("to",)

    def way_back(self) -> Wanted | None:
        given = self.cleaned_data
        return Wanted(given["back"] or given["wording"], given["secret"]) if given["both_ways"] else None
