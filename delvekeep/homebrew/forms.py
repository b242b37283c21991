"""The forms for the GM's own entries. Each field has the name of the schema's field that it fills."""

from dataclasses import replace
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, ProseField, WholeField, offer
from characters.fields import MoneyField
from characters.sheet.ability_forms import NamesField
from rules import pool, tnt
from rules.names import find_name
from rules.tnt.attributes import MELEE_ATTRIBUTES
from rules.tnt.entries import Antidote, Edge, Entry, MagicItem, Poison, Shield

LONGEST_NAME = 60
MOST = 100_000


class NumberField(WholeField):
    """Left empty, it is the least that it may be."""

    def __init__(self, least: int, most: int, label: str, help_text: str = "") -> None:
        super().__init__(least, most, label=label, help_text=help_text, required=least > 0)

    def clean(self, value: Any) -> int:
        return int(super().clean(value) or 0)


class AttributesField(forms.MultipleChoiceField):
    widget = forms.CheckboxSelectMultiple

    def __init__(self, label: str, help_text: str = "", required: bool = False) -> None:
        choices = [(name, name) for name in tnt.ATTRIBUTES]
        messages = {"required": "Choose at least one."}
        super().__init__(
            choices=choices, label=label, help_text=help_text, required=required, error_messages=messages
        )


class EntryForm(EditForm):
    """`blank` is what a new entry starts from. A form without one only adapts what there is."""

    schema: ClassVar[type | tuple[type, ...]]
    noun: ClassVar[str]
    blank: ClassVar[Any] = None
    do_not_call_in_templates = True

    name = NameField(LONGEST_NAME)
    description = ProseField(300, 2)

    def __init__(self, data: QueryDict | None, book: Any, old: Any, fixed_name: bool = False) -> None:
        self.book, self.old = book, old
        super().__init__(data, self.shown())
        self.fields["description"] = self.fields.pop("description")
        if fixed_name:
            self.fields["name"].disabled = True
            self.fields["name"].help_text = "A printed entry keeps its name. Copy it to give it another."
        self.prepare()

    def shown(self) -> dict[str, Any]:
        return {name: getattr(self.old, name) for name in self.base_fields if name != "version"}

    def prepare(self) -> None:
        """Offer what depends on the Book."""

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # Lists of names are typed with commas between them.
        if name != self.old.name and ("," in name or not any(map(str.isalnum, name))):
            raise forms.ValidationError("A name needs a letter or a digit, and cannot hold a comma.")
        return name

    def entry(self, new: bool = False) -> Entry:
        typed = {name: self.cleaned_data[name] for name in self.stored} if new else self.changes()
        values = {name: tuple(value) if isinstance(value, list) else value for name, value in typed.items()}
        return self.built(values)

    def built(self, values: dict[str, Any]) -> Entry:
        entry: Entry = replace(self.old, **values)
        return entry


class WareForm(EntryForm):
    cost = MoneyField(label="Price, in GP")
    weight = NumberField(0, MOST, "Weight", "A gold piece weighs 1.")


class GearForm(WareForm):
    schema, noun, blank = tnt.Gear, "piece of gear", tnt.Gear(name="", description="", cost=1_00, weight=10)


class OtherWareForm(WareForm):
    schema, noun = (tnt.Kit, Poison, Antidote, MagicItem), "ware"


class ArmsForm(WareForm):
    dice = NumberField(1, 100, "Dice")
    family = NameField(40)

    def prepare(self) -> None:
        known = ", ".join(self.book.families[:-1])
        self.fields["family"].help_text = f"For Weapon Specialisation: {known}, or a new one."

    def clean_family(self) -> str:
        typed: str = self.cleaned_data["family"]
        return find_name(typed, self.book.families) or typed


class WeaponForm(ArmsForm):
    schema, noun = tnt.Weapon, "melee weapon"
    blank = tnt.Weapon(
        name="", description="", kind="1h", family="swords", dice=3, range=0, cost=30_00, weight=50
    )

    kind = forms.ChoiceField(
        label="How it is held",
        choices=[
            ("small", "Small: it fits in the off hand"),
            ("1h", "1h: one hand"),
            ("1½h", "1½h: one hand or both, never beside another weapon"),
            ("2h", "2h: both hands"),
            ("polearm", "Polearm: both hands"),
        ],
    )
    range = NumberField(0, 10_000, "Thrown range, in yards", "0 if it is not thrown.")
    two_handed_bonus = NumberField(0, 100, "Extra dice in both hands", "While the other hand is empty.")


class RangedWeaponForm(ArmsForm):
    schema, noun = tnt.RangedWeapon, "missile weapon"
    blank = tnt.RangedWeapon(
        name="",
        description="",
        family="bows",
        dice=3,
        range=60,
        hands=2,
        ammunition="arrows",
        cost=50_00,
        weight=40,
    )

    range = NumberField(1, 10_000, "Range, in yards")
    melee_dice = NumberField(0, 100, "Dice in melee", "0 if it is of no use there.")
    hands = forms.TypedChoiceField(coerce=int, choices=[(1, "One"), (2, "Both")])
    ammunition = forms.ChoiceField(label="It shoots", required=False)
    slow = forms.BooleanField(required=False, label="Slow: it must be reloaded between shots")

    def prepare(self) -> None:
        super().prepare()
        kinds = [ware.kind for ware in self.book.wares(tnt.Ammunition)] + [self.old.ammunition]
        offer(self, "ammunition", {"": "Nothing: it is thrown"} | {kind: kind for kind in kinds if kind})


class AmmunitionForm(WareForm):
    schema, noun = tnt.Ammunition, "ammunition"
    blank = tnt.Ammunition(name="", description="", kind="", shots=20, cost=5_00, weight=50)

    shots = NumberField(1, 1000, "Shots in a lot", "The price and weight are for this many.")
    kind = NameField(40, label="It counts as", help_text="Such as arrows. Missile weapons choose from these.")

    def clean_kind(self) -> str:
        typed: str = self.cleaned_data["kind"]
        return find_name(typed, (ware.kind for ware in self.book.wares(tnt.Ammunition))) or typed


class ArmourForm(WareForm):
    schema, noun = tnt.Armour, "armour"
    blank = tnt.Armour(name="", description="", hits=5, cost=50_00, weight=200)

    hits = NumberField(0, 1000, "Hits that it stops")


class ShieldForm(WareForm):
    schema, noun, blank = Shield, "shield", Shield(name="", description="", hits=3, cost=20_00, weight=150)

    hits = NumberField(0, 1000, "Hits that it stops")
    dice = NumberField(0, 100, "Dice that it adds", "For a spike or a blade.")


class EdgeForm(EntryForm):
    """One list stands for both what the Edge improves and what its taker must choose."""

    schema, noun, blank = Edge, "Edge", Edge(name="", description="", improves="combat", bonus=2)

    improves = forms.ChoiceField(
        label="Its bonus goes to",
        choices=[
            (":", "Nothing on the sheet"),
            ("combat:", "Every combat roll"),
            ("weapon:family", "Combat with a weapon family of the taker's choice"),
            ("dodge:", "Combat, while the load costs no DEX"),
            ("armour:", "Armour"),
            ("armour:armour", "Armour, in a kind of suit of the taker's choice"),
            ("shot_range:", "No bonus: each rank adds a shot's range again"),
            ("throw_range:", "No bonus: each rank adds a throw's range again"),
            *((f"{short}:", f"{name} ({short})") for short, name in tnt.ATTRIBUTE_NAMES.items()),
        ],
    )
    bonus = NumberField(0, 1000, "Bonus for each rank")
    ranks = NumberField(1, 10, "Ranks", "How often it can be picked.")

    def shown(self) -> dict[str, Any]:
        return {**super().shown(), "improves": f"{self.old.improves}:{self.old.choice}"}

    def built(self, values: dict[str, Any]) -> Entry:
        if "improves" in values:
            values["improves"], values["choice"] = values["improves"].split(":")
        return super().built(values)


class RaceForm(EntryForm):
    schema, noun, blank = tnt.Race, "race", tnt.Race(name="", description="")

    raises = AttributesField("The high die raises one of", "Leave both lists empty for no race roll.")
    lowers = AttributesField("The low die lowers one of")
    points_per_level = NumberField(0, 10, "Free points at each level")
    abilities = NamesField(help_text="Such as Nightvision.")
    people = forms.ChoiceField(label="Usually follows the gods of", required=False)

    def prepare(self) -> None:
        peoples = [god.people for god in self.book.gods] + [self.old.people]
        offer(self, "people", {"": "Anyone"} | {people: people for people in peoples if people})

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["raises"]) != bool(self.cleaned_data["lowers"]):
            missing = "lowers" if self.cleaned_data["raises"] else "raises"
            advice = "A race roll both raises and lowers. Choose in both lists, or in neither."
            self.add_error(missing, advice)


class ClassForm(EntryForm):
    schema, noun = tnt.CharacterClass, "class"
    blank = tnt.CharacterClass(name="", description="", primary=(), secondary=(), melee_per_level=0)

    primary = AttributesField("+2 at each level to", required=True)
    secondary = AttributesField("+1 at each level to", required=True)
    magic = forms.ChoiceField(
        required=False, choices=[("", "None"), ("spells", "Spells"), ("miracles", "Miracles, from a god")]
    )
    cost_factor = NumberField(1, 100, "Its magic costs, times", "A Wizard pays 1, and a Paladin 2.")

    def clean(self) -> None:
        given = self.cleaned_data
        if both := [name for name in given.get("secondary", ()) if name in given.get("primary", ())]:
            self.add_error("secondary", f"{both[0]} already gains 2. Take it out of one list.")

    def built(self, values: dict[str, Any]) -> Entry:
        if "primary" in values or "secondary" in values:
            gains = [*2 * self.cleaned_data["primary"], *self.cleaned_data["secondary"]]
            values["melee_per_level"] = sum(name in MELEE_ATTRIBUTES for name in gains)
        return super().built(values)


class SkillForm(EntryForm):
    schema, noun, blank = pool.Skill, "skill", pool.Skill(name="", description="")

    group = NameField(40)
    kind = forms.ChoiceField(choices=[("skill", "A skill"), ("spell", "A spell"), ("ability", "An ability")])
    attribute = forms.ChoiceField(label="Usually tested with", help_text="Any test may use another.")

    def prepare(self) -> None:
        self.fields["group"].help_text = f"{', '.join(self.book.groups)}, or a new one."
        offer(self, "attribute", {name: name for name in (*self.book.attributes, self.old.attribute)})

    def clean_group(self) -> str:
        typed: str = self.cleaned_data["group"]
        return find_name(typed, self.book.groups) or typed
