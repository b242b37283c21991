"""What a caster decides beyond strength and targets, by the kinds of part that the power has."""

from typing import Any

from django import forms

from campaign.access import Seat
from campaign.engine.recording import untracked_reads
from campaign.forms import NameField, WholeField
from characters import access
from characters.gear.goods import MAX_QUANTITY
from characters.loaded import load_character, load_characters
from characters.models import Character
from characters.turns import is_fighting
from magic.outcomes.cast import Cast, size_of
from magic.outcomes.checks import UNLISTED, dispellable, enchants
from magic.outcomes.locks import known_locks
from rules import tnt
from rules.tnt.powers import Power
from rules.tnt.powers.wording import part_in_words

MOST_POINTS = 1_000_000
_SIZES = [("grow", "Grow: more STR and CON, less DEX"), ("shrink", "Shrink: more DEX, less STR and CON")]
_PLAIN_CHOICES = ("size", "item", "count", "effect", "name", "words", "stay")
# The kinds that need the caster's words: a label for a power that gives none, and a hint.
_WORDS = {
    "create": ("What to create", "From the price list, such as a rope or a dagger, or any plain object."),
    "transmute": ("Into what", "If you chose no item, say what is changed too."),
    "teleport": ("Where to", ""),
    "portal": ("Where to", ""),
    "question": ("The question", ""),
}


def choice_fields(seat: Seat, caster: Character, power: Power) -> dict[str, forms.Field]:
    fields: dict[str, forms.Field] = {}
    if part := power.part("raise", "lower", "rearrange"):
        least = -MOST_POINTS if part.kind == "rearrange" else 0
        fields |= {
            name: WholeField(least, MOST_POINTS, label=name, required=False) for name in tnt.ATTRIBUTES
        }
        might = load_character(seat, caster).view.current(power.might_attribute).value
        hint = f"{part_in_words(part, size_of(Cast(caster, power, 1, might), part))}, times the strength."
        fields["STR"].help_text = hint + (" Type a minus where points are taken." if least else "")
    if power.part("resize"):
        fields["size"] = forms.ChoiceField(label="Size", choices=_SIZES, initial="grow")
    with untracked_reads():
        fields |= _things(seat, caster, power)
    if part := power.part("summon"):
        usual = "Zombie" if "undead" in part.tags else "Spirit"
        fields["name"] = NameField(label="What it is called", initial=usual)
        if part.abilities:
            hint = "With commas between, such as flight, poison. Each halves its MR."
            fields["abilities"] = NameField(200, label="Special abilities", required=False, help_text=hint)
    if power.part("teleport") and is_fighting(caster):
        fields["stay"] = forms.BooleanField(required=False, label="Only a short hop: stay in the fight")
    usual, hint = next((_WORDS[part.kind] for part in power.parts if part.kind in _WORDS), ("", ""))
    if label := power.asks or usual:
        fields["words"] = NameField(200, label=label, required=False, help_text=hint)
    return fields


def read_choices(power: Power, cleaned: dict[str, Any]) -> dict[str, Any]:
    choices = {name: cleaned[name] for name in _PLAIN_CHOICES if cleaned.get(name)}
    if power.part("raise", "lower", "rearrange"):
        choices["points"] = {name: cleaned[name] for name in tnt.ATTRIBUTES if cleaned.get(name)}
    if abilities := [each.strip() for each in (cleaned.get("abilities") or "").split(",") if each.strip()]:
        choices["abilities"] = abilities
    return choices


def _things(seat: Seat, caster: Character, power: Power) -> dict[str, forms.Field]:
    fields = {}
    if power.part("store", "transmute"):
        carried = [(row.pk, item.counted) for row, item in load_character(seat, caster).carried]
        if power.part("store"):
            fields["item"] = _pick("Item", carried)
        else:
            choices = [(0, "No item: something for the GM to judge"), *carried]
            fields["item"] = forms.TypedChoiceField(label="Item", choices=choices, coerce=int, required=False)
        fields["count"] = WholeField(
            1, MAX_QUANTITY, label="How many", required=False, help_text="Empty means all of them."
        )
    if power.part("enchant"):
        owners = load_characters(seat, access.at_hand(seat))
        owned = [(each.character, item) for each in owners for item in each.items]
        arms = [(item.pk, f"{who}: {item}") for who, item in owned if enchants(seat.book, item)]
        fields["item"] = _pick("Weapon or armour", arms)
    if power.part("dispel"):
        magic = [(effect.pk, f"{effect.character}: {effect}") for effect in dispellable(seat)]
        if not seat.is_gm:
            magic.append((UNLISTED, "Magic that is not listed"))
        fields["effect"] = _pick("Magic to dispel", magic)
    if power.part("unlock") and (locks := list(known_locks(seat))):
        spells = [(lock.pk, f"{lock.character}'s {lock}: {lock.note or lock.detail}") for lock in locks]
        fields["effect"] = forms.TypedChoiceField(
            label="Against", choices=[(0, "Some other lock"), *spells], coerce=int, required=False
        )
    return fields


def _pick(label: str, choices: list[tuple[int, str]]) -> forms.Field:
    nothing = {"required": "Choose one." if choices else "There is none to choose."}
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, error_messages=nothing)
