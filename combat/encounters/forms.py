from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, ProseField, WholeField, offer
from characters.models import Shown
from combat.bestiary.forms import MonsterForm
from combat.fights.forms import WhoForm
from combat.models import MonsterGroup
from rules import tnt
from rules.tnt.combat import MAX_FIGHTERS


def line_field(required: bool) -> forms.CharField:
    return forms.CharField(
        required=required,
        label="Monsters",
        help_text="How many, a name and the MR. Leave the MR out to take them from the bestiary. "
        "Dice for how many are rolled as you add them.",
        error_messages={"required": "Type the monsters first, such as 6 orcs 20."},
        widget=forms.TextInput(
            {"placeholder": "6 orcs 20, 3 ghouls", "autocomplete": "off", "data-clear": True}
        ),
    )


class NewEncounterForm(forms.Form):
    name = NameField()
    line = line_field(required=False)


class EncounterForm(EditForm):
    name = NameField()
    notes = ProseField(10_000, 6, help_text="Only GMs read these.")


class LineForm(forms.Form):
    line = line_field(required=True)


class PickForm(forms.Form):
    monster = forms.ChoiceField(label="From the bestiary")
    count = WholeField(1, MAX_FIGHTERS, initial=1, label="How many")

    def __init__(self, data: QueryDict | None, book: tnt.Book) -> None:
        super().__init__(data)
        by_mr = sorted(book.monsters, key=lambda each: each.mr)
        offer(self, "monster", [(each.name, f"{each.name}, MR {each.mr}") for each in by_mr])


class EnlistForm(forms.Form):
    count = WholeField(1, MAX_FIGHTERS, initial=1, label="How many")
    encounter = forms.TypedChoiceField(coerce=int, required=False, empty_value=None)


class RecountForm(forms.Form):
    more = WholeField(-MAX_FIGHTERS, MAX_FIGHTERS)


class GroupForm(MonsterForm):
    count = WholeField(1, MAX_FIGHTERS, label="How many")
    side = forms.ChoiceField(
        choices=[(tnt.Side.FOES.value, "Against the party"), (tnt.Side.PARTY.value, "With the party")]
    )
    shown = forms.ChoiceField(label="What players see", choices=Shown.choices)

    def __init__(self, data: QueryDict | None, book: tnt.Book, group: MonsterGroup) -> None:
        more = {"count": group.count, "side": group.side, "shown": group.shown}
        super().__init__(data, book, group.monster, more)


class PartyForm(WhoForm):
    characters = forms.TypedMultipleChoiceField(
        coerce=int,
        widget=forms.CheckboxSelectMultiple,
        error_messages={
            "required": "Choose at least one character.",
            "invalid_choice": "One of those can no longer be chosen. Reload the page.",
        },
    )
