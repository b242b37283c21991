"""A spell or miracle as a form. Each part has every field, and its kind says which of them count."""

from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict

from campaign.forms import EditForm, NameField, WholeField
from rules.clock import format_span, parse_span
from rules.errors import RuleError
from rules.tnt import ATTRIBUTES
from rules.tnt.powers import Part, Power
from rules.tnt.powers.composition import KINDS, MOST_PARTS, faults, in_order
from rules.tnt.powers.conditions import CONDITIONS, TAGS
from rules.tnt.powers.wording import summary

BLANK = Power(name="", description="", lists=("spells",), parts=(Part(kind="damage"),), hostile=True)
LISTS = {
    "spells": "Spells",
    "good": "Good miracles",
    "evil": "Evil miracles",
    "good evil": "Good and evil miracles",
}
_ATTRIBUTES = {name: name for name in ATTRIBUTES}
_TAGS = {tag: words.capitalize() for tag, words in TAGS.items()}
_USES: dict[str, tuple[str, ...]] = {kind: uses for kind, (_, uses) in KINDS.items()}
_PREFIXES = [f"part{number}_" for number in range(1, MOST_PARTS + 1)]


class KindSelect(forms.Select):
    """Marks each kind with its fields, so that the page shows only those."""

    def create_option(self, name: str, value: Any, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(name, value, *args, **kwargs)
        option["attrs"]["data-uses"] = " ".join(_USES.get(value, ()))
        return option


def _pick(label: str, choices: dict[str, str], **options: Any) -> forms.Field:
    return forms.ChoiceField(label=label, choices=choices, required="" not in choices, **options)


def _tick(label: str) -> forms.Field:
    return forms.BooleanField(label=label, required=False)


def _tags(label: str) -> forms.Field:
    boxes = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(label=label, choices=_TAGS, required=False, widget=boxes)


def _part_fields(first: bool) -> dict[str, forms.Field]:
    kinds: dict[str, str] = {kind: title for kind, (title, _) in KINDS.items()}
    bases = {"might": "INT or CHA", "INT": "INT", "CHA+INT": "CHA + INT"}
    return {
        "kind": _pick("What it does", kinds, widget=KindSelect)
        if first
        else _pick("And also", {"": "Nothing more"} | kinds, widget=KindSelect),
        "basis": _pick("Size", bases),
        "flat": WholeField(0, 1_000_000, label="Or a fixed size", required=False),
        "factor": WholeField(1, 1000, label="Times"),
        "unit": NameField(label="Measured in", required=False, help_text="Such as square yards."),
        "attribute": _pick("It wastes", _ATTRIBUTES),
        "condition": _pick("Condition", {each: each.capitalize() for each in CONDITIONS}),
        "pierces": _tick("No armour stops it"),
        "ends_when_hurt": _tick("Ends when the target is hurt"),
        "abilities": _tick("May trade MR for special abilities"),
        "tags": _tags("Only for or against (or what is summoned)"),
    }


class PowerForm(EditForm):
    """`old` is what the form starts from."""

    name = NameField(60)
    description = NameField(300, required=False, help_text="A line for the players.")
    lists = _pick("List", LISTS)
    cost = WholeField(1, 1000, label="Cost in ESS")
    ritual = _tick("A ritual: ten minutes for each ESS")
    range = _pick(
        "Range", {"touch": "Touch", "voice": "Voice", "feet": "So many feet", "might": "INT or CHA yards"}
    )
    feet = WholeField(0, 1_000_000, required=False)
    duration = NameField(
        required=False, label="Lasts", help_text="Such as 3 rounds or 1 h. Empty is instant."
    )
    until_ended = _tick("Lasts until it is ended")
    targets = _pick(
        "Targets",
        {
            "one": "One",
            "many": "Any number",
            "might": "As many as INT or CHA",
            "optional": "One or none",
            "none": "None: the caster or a place",
        },
    )
    save = _pick("Saving roll", {"": "None"} | _ATTRIBUTES)
    hostile = _tick("Meant for foes")
    only = _tags("Works only on")
    on_dead = _tick("Cast on the dead")
    cost_per_level = _tick("The cost is for each level of the target")
    pays_from_score = _tick("The ESS never comes back")
    self_destructive = _pick(
        "A self-destructive order",
        {"": "Does not arise", "refused": "Is refused", "doubles": "Doubles the saving score"},
    )
    asks = NameField(required=False, label="Ask the caster", help_text="Such as Where to.")

    def __init__(self, data: QueryDict | None, old: Power, new: bool = False) -> None:
        self.old, self.new = old, new
        super().__init__(data, _shown(old))
        self.fields["version"].required = not new
        # A preview speaks before the power has a name, and says what does not fit yet.
        self.previewing = data is not None and "preview" in data
        self.fields["name"].required = not self.previewing
        for prefix in _PREFIXES:
            self.fields |= {prefix + key: each for key, each in _part_fields(prefix == _PREFIXES[0]).items()}

    def part_groups(self) -> list[list[tuple[str, forms.BoundField]]]:
        return [
            [(name.removeprefix(prefix), self[name]) for name in self.fields if name.startswith(prefix)]
            for prefix in _PREFIXES
        ]

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        # The name is part of an address, and of lists with commas between.
        if name and (set(name) & set("/\\,") or not any(map(str.isalnum, name))):
            raise forms.ValidationError("Use at least one letter, and no slashes or commas.")
        return name

    def clean_duration(self) -> str:
        try:
            return (text := self.cleaned_data["duration"]) and format_span(parse_span(text))
        except RuleError as error:
            raise forms.ValidationError(str(error)) from error

    def clean(self) -> None:
        for name in self._out_of_sight():
            self.errors.pop(name, None)
            self.cleaned_data[name] = self.stored[name]
        if not (self.errors or self.previewing):
            last = [prefix for prefix in _PREFIXES if self.cleaned_data[f"{prefix}kind"]][-1]
            for field, fault in list(faults(self.typed())):
                self.add_error(f"{last}kind" if field == "parts" else field, fault)

    def typed(self) -> Power:
        return _built(self.old, self.cleaned_data)

    def preview(self) -> list[str]:
        return [*(fault for _, fault in faults(self.typed())), *summary(self.typed())]

    def power(self) -> Power:
        """What was typed, keeping anything that someone else has changed meanwhile."""
        return self.typed() if self.new else _built(self.old, self.merged())

    def _out_of_sight(self) -> list[str]:
        unused = [] if self.cleaned_data.get("range") == "feet" else ["feet"]
        if self.cleaned_data.get("until_ended"):
            unused.append("duration")
        for prefix, group in zip(_PREFIXES, self.part_groups(), strict=True):
            uses = ("kind", *_USES.get(self.cleaned_data.get(f"{prefix}kind", ""), ()))
            unused += [prefix + key for key, _ in group if key not in uses]
        return unused


def _shown(power: Power) -> dict[str, Any]:
    values = {key: value for key, value in asdict(power).items() if key not in ("parts", "aliases")}
    values |= {"lists": " ".join(power.lists), "feet": power.feet or None}
    values["duration"] = format_span(power.duration) if power.duration else ""
    parts = [asdict(part) for part in power.parts]
    for index, prefix in enumerate(_PREFIXES):
        part = parts[index] if index < len(parts) else asdict(Part(kind="cure")) | {"kind": ""}
        part |= {"flat": part["flat"] or None, "condition": part["condition"] or CONDITIONS[0]}
        values |= {prefix + key: value for key, value in part.items()}
    return values


def _built(old: Power, given: dict[str, Any]) -> Power:
    values: dict[str, Any] = {
        key: tuple(each) if isinstance(each, list) else each for key, each in given.items()
    }
    parts = [
        Part(kind=kind, **{key: values[prefix + key] for key in _USES[kind] if values[prefix + key]})
        for prefix in _PREFIXES
        if (kind := values[f"{prefix}kind"])
    ]
    timed = values["duration"] and not values["until_ended"]
    values |= {
        "parts": in_order(parts),
        "lists": tuple(values["lists"].split()),
        "feet": (values["feet"] or 0) if values["range"] == "feet" else 0,
        "duration": parse_span(values["duration"]) if timed else 0,
    }
    return replace(old, **{key: values[key] for key in vars(old) if key in values})
