from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, WholeField, offer
from characters.creation.faith_choices import god_choices, keeping, order_choices
from characters.fields import MoneyField, as_choices
from rules import tnt
from rules.tnt.character_file import MAX_XP
from rules.tnt.powers.conditions import TAGS


def reason_field(required: bool = True) -> NameField:
    why = {"required": "Say why, for the log."}
    return NameField(
        200, required=required, label="Why" if required else "Why (optional)", error_messages=why
    )


class GoldChangeField(MoneyField):
    """Gold with a sign. The keyboard is the full one, because a phone's number pad may have no minus."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(widget=forms.TextInput({"autocomplete": "off"}), **kwargs)

    def clean(self, value: Any) -> int | None:
        text = (value or "").strip()
        if text[:1] in ("-", "−", "–"):
            return -(super().clean(text[1:]) or 0)
        return super().clean(text)


class RenameForm(EditForm):
    name = NameField()


class AmountForm(forms.Form):
    def clean_amount(self) -> int:
        if not self.cleaned_data["amount"]:
            raise forms.ValidationError("That changes nothing. Type an amount such as +30 or −5.")
        return int(self.cleaned_data["amount"])


class GoldForm(AmountForm):
    amount = GoldChangeField(label="Change in gold", help_text="Such as +30, −5 or 12.5.")
    reason = reason_field()


class XpForm(AmountForm):
    amount = WholeField(-MAX_XP, MAX_XP, label="Change in XP", help_text="Such as +300 or −50.")
    reason = reason_field()


class PointsForm(EditForm):
    """One number for each attribute in `stored`."""

    reason = reason_field()

    def __init__(self, data: QueryDict | None, stored: Mapping[str, int], most: int) -> None:
        super().__init__(data, stored)
        for name in stored:
            self.fields[name] = WholeField(0, most, label=name if len(stored) > 1 else "Damage taken")
        self.order_fields(list(stored))

    def differences(self) -> dict[str, int]:
        return {name: value - self.stored[name] for name, value in self.changes().items()}


class OriginForm(EditForm):
    race = forms.ChoiceField()
    character_class = forms.ChoiceField(label="Class")
    god = forms.ChoiceField(required=False)
    order = forms.ChoiceField(required=False, label="Magical order")
    reason = reason_field()

    def __init__(self, data: QueryDict | None, stored: Mapping[str, Any], book: tnt.Book) -> None:
        super().__init__(data, stored)
        offer(self, "race", keeping(stored["race"], book.races.names))
        offer(self, "character_class", keeping(stored["character_class"], book.classes.names))
        offer(self, "god", god_choices(book, stored["god"]))
        offer(self, "order", order_choices(book, stored["order"]))


class RatingForm(EditForm):
    mr = WholeField(1, tnt.MAX_MR, label="MR")
    con_mr = WholeField(
        1, tnt.MAX_MR, label="CON MR", required=False, help_text="For a boss, which takes its damage here."
    )
    armour = WholeField(0, tnt.MAX_MR)
    reason = reason_field()


class TagsForm(forms.Form):
    tags = forms.MultipleChoiceField(
        label="Counts as",
        required=False,
        choices=[(tag, tag.capitalize()) for tag in TAGS],
        widget=forms.CheckboxSelectMultiple,
    )


class EditTagsForm(EditForm, TagsForm):
    def clean_tags(self) -> list[str]:
        return sorted(set(self.cleaned_data["tags"]))


class EdgeForm(forms.Form):
    edge = forms.ChoiceField()
    rank = WholeField(0, 10, initial=1, help_text="Rank 0 takes the Edge away.")
    reason = reason_field()

    def __init__(self, data: QueryDict | None, book: tnt.Book) -> None:
        super().__init__(data)
        picks = (
            tnt.EdgePick(edge.name, 1, choice)
            for edge in book.edges
            for choice in book.choices_for(edge) or [""]
        )
        self.picks = {pick.label: pick for pick in picks}
        offer(self, "edge", as_choices(self.picks))

    def pick(self) -> tnt.EdgePick:
        chosen = self.picks[self.cleaned_data["edge"]]
        return tnt.EdgePick(chosen.edge, self.cleaned_data["rank"], chosen.choice)


class DeclineForm(forms.Form):
    note = NameField(200, required=False, label="A note for the player (optional)")


class SeenForm(forms.Form):
    through = WholeField(0, 10**15)
