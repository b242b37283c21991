"""Declaring for a round. People are chosen by their character's id."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.http import QueryDict

from campaign.access import Seat
from campaign.forms import NameField, WholeField, offer
from characters.access import choices
from characters.fields import WhoField
from characters.gear.magic_items import drinkable, is_stone
from characters.loaded import LoadedCharacter
from combat.models import Combatant
from combat.rounds.declared_actions import Kind
from combat.rounds.melee import Melee
from combat.rounds.weapons import coatings
from rules.names import listed
from rules.tnt import Item, Ware, Where, gear, ware_of
from rules.tnt.combat import CIRCUMSTANCES, CombatAction, Declaration, Fighter, Size, options, why_closed

MOST_YARDS = 100_000
ACTS = {
    CombatAction.FIGHT.value: "Fight",
    CombatAction.SHOOT.value: "Shoot or throw",
    CombatAction.GRAPPLE.value: "Grapple",
    CombatAction.HOLD.value: "Keep the hold",
    CombatAction.ESCAPE.value: "Break free",
    CombatAction.OTHER.value: "Something else",
    CombatAction.NOTHING.value: "Nothing",
}
WAYS = {
    "stunt": "Stunt",
    "subdue": "Subdue",
    "defend": "Defend",
    "retreat": "Fighting retreat",
    "flee": "Run away",
    "stay_out": "Stay out",
    "rapid": "Two shots",
}
WAYS_EXPLAINED = {
    "stunt": "A stunt doubles the attribute adds now, and halves them next round.",
    "subdue": "Subduing halves the roll. The foe lives if every winner who deals damage subdues.",
    "defend": "A defender's roll helps the side to win, but deals no damage.",
    "retreat": "A retreat keeps the whole roll, and gets clear only if the side wins.",
    "flee": "Running halves the roll, and gets clear after any share of the damage.",
    "stay_out": "Staying out avoids the melee's damage while someone stands in front.",
    "rapid": "Two shots use two missiles for one better roll.",
}
_TROUBLES = ("Surprised", "Unready", "At a disadvantage", "In a tight place")
_ACTIONS = {Kind.POTION: "Potion", Kind.STONE: "Home stone", Kind.DOUSE: "Put out a fire"}
# The fields that show only with each act, in their order.
_DETAILS = {
    "shoot": ("weapon", "yards", "size"),
    "grapple": ("seize", "sheathe"),
    "potion": ("potion", "drinker"),
    "stone": ("stone", "companions"),
    "douse": ("burning",),
}


def _ticks(label: str, choices: Any) -> forms.Field:
    return forms.MultipleChoiceField(
        label=label, choices=choices, required=False, widget=forms.CheckboxSelectMultiple
    )


def _pick(label: str, choices: Sequence[tuple[Any, str]]) -> forms.Field:
    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, required=False, empty_value=None)


def _people(rows: Sequence[Combatant]) -> list[tuple[int, str]]:
    return choices(row.character for row in rows)


class OrdersForm(forms.Form):
    """What needs no particular combatant."""

    act = forms.ChoiceField(label="This round", choices=ACTS, widget=forms.RadioSelect)
    yards = WholeField(
        0, MOST_YARDS, required=False, label="Range in yards", help_text="Up to 5 has no penalty."
    )
    size = forms.ChoiceField(
        label="Size of the target",
        required=False,
        choices=[
            (Size.NORMAL.value, "Normal"),
            (Size.SMALL.value, "Small, −5"),
            (Size.TINY.value, "Tiny, −10"),
        ],
    )
    ways = _ticks("How", WAYS)
    troubles = _ticks("Circumstances of their own", list(zip(CIRCUMSTANCES, _TROUBLES, strict=True)))

    def only_when(self, condition: str, *names: str) -> None:
        for name in self.fields.keys() & names:
            self.fields[name].widget.attrs["data-when"] = condition

    def said(self) -> dict[str, Any]:
        given = self.cleaned_data
        said: dict[str, Any] = dict.fromkeys([*given["ways"], *given.get("troubles", ())], True)
        if given["act"] == CombatAction.SHOOT:
            said |= {"yards": given.get("yards") or 0, "size": given.get("size") or Size.NORMAL}
            said["weapon"] = given.get("weapon", "")
        return said | ({"act": given["act"]} if given["act"] in ACTS else {})


class ManyForm(OrdersForm):
    characters = WhoField(label="Who")
    field_order = ["characters"]

    def __init__(self, data: QueryDict | None, rows: Sequence[Combatant]) -> None:
        foes = [row.character_id for row in rows if row.spawned and row.side == "foes"]
        super().__init__(data, initial={"characters": foes, "act": CombatAction.FIGHT.value})
        offer(self, "characters", _people(rows))
        acts = (CombatAction.FIGHT, CombatAction.SHOOT, CombatAction.NOTHING)
        offer(self, "act", [(act.value, ACTS[act]) for act in acts])
        offer(self, "ways", [(way, label) for way, label in WAYS.items() if way != "rapid"])
        self.only_when("act=shoot", "yards", "size")


class DeclareForm(OrdersForm):
    """It shows only what is open, but takes any act, so that a closed one is refused with its reason."""

    feat = NameField(200, required=False, label="The stunt", help_text="What does it look like?")

    def __init__(self, data: QueryDict | None, seat: Seat, now: Melee, row: Combatant) -> None:
        super().__init__(data)
        fighter, self.now = now.fighters[row.pk], now
        seen = [each for each in now.standing_rows if seat.is_gm or not each.hidden]
        near = [each for each in seen if each.melee == row.melee]
        closed = options(fighter) | {"grapple": why_closed(replace(fighter, hands_free=True), "grapple")}
        self._offer_sheathing(fighter, now.all_loaded[row.pk])
        self.closed = _reasons(closed)
        self._offer_arms(fighter, closed, [each for each in near if each != row], row.side)
        others = self._offer_actions(now.all_loaded[row.pk], row, seat)
        offer(self, "act", [*ACTS.items(), *others])
        self.fields["act"].widget.choices = [*(pair for pair in ACTS.items() if not closed[pair[0]]), *others]
        self.fields["ways"].widget.choices = [pair for pair in WAYS.items() if not closed[pair[0]]]
        if not seat.is_gm:
            del self.fields["troubles"]
        self._start_from(replace(fighter.declaration, **Declaration.from_json(row.declaration).circumstances))
        self.initial["feat"] = row.declaration.get("feat", "")
        for act, names in _DETAILS.items():
            self.only_when(f"act={act}", *names)
        self.only_when("ways=stunt", "feat")
        self.order_fields(["act", *chain(*_DETAILS.values())])

    def declaration(self) -> Declaration:
        given, said = self.cleaned_data, self.said()
        ids = {row.character_id: pk for pk, row in self.now.combatants.items()}
        said |= {name: ids[given[name]] for name in ("guard", "poison_target") if given.get(name)}
        if given["act"] == CombatAction.GRAPPLE and given.get("seize"):
            said["targets"] = [ids[given["seize"]]]
        return Declaration.from_json(said)

    def sheathes(self) -> bool:
        return self.cleaned_data["act"] == CombatAction.GRAPPLE and bool(self.cleaned_data.get("sheathe"))

    def _offer_sheathing(self, fighter: Fighter, owner: LoadedCharacter) -> None:
        if not fighter.hands_free:
            held = listed(item for item in owner.items if item.where == Where.WIELDED)
            self.fields["sheathe"] = forms.BooleanField(
                required=False,
                initial=True,
                label=f"Put away {held}",
                help_text="Grappling takes both hands.",
            )

    def _offer_arms(self, fighter: Fighter, closed: dict[str, str], near: list[Combatant], side: str) -> None:
        foes = _people([each for each in near if each.side != side])
        friends = _people([each for each in near if each.side == side])
        shots = [
            (shot.key, f"{shot.key}, {shot.missile}" + ("" if shot.left is None else f", {shot.left} left"))
            for shot in fighter.shots
        ]
        self.fields["weapon"] = forms.ChoiceField(label="Weapon", choices=shots, required=False)
        self.fields["seize"] = _pick("Whom", foes)
        if not closed["guard"]:
            self.fields["guard"] = _pick("Bodyguard for", [("", "Nobody"), *friends])
        if coatings(self.now.all_loaded[fighter.id]):
            self.fields["poison_target"] = _pick("The poison is for", [("", "Any foe"), *foes])

    def _offer_actions(self, owner: LoadedCharacter, row: Combatant, seat: Seat) -> list[tuple[str, str]]:
        here = [each for each in self.now.combatants.values() if each != row and not each.left]
        seen = [each for each in here if seat.is_gm or not each.hidden]
        friends = _people([each for each in seen if each.side == row.side])
        if potions := _carried(owner, drinkable):
            self.fields["potion"] = _pick("Potion", potions)
            self.fields["drinker"] = _pick("Who drinks it", [("", str(row)), *friends])
        if stones := _carried(owner, is_stone):
            self.fields["stone"] = _pick("Stone", stones)
            self.fields["companions"] = WhoField(required=False, label="Along with", choices=friends)
        if alight := [each for each in seen if self.now.is_burning(each.pk)]:
            self.fields["burning"] = _pick("Who is burning", _people(alight))
        needs = {Kind.POTION: potions, Kind.STONE: stones, Kind.DOUSE: alight}
        return [(kind.value, label) for kind, label in _ACTIONS.items() if needs[kind]]

    def _start_from(self, said: Declaration) -> None:
        people = {pk: row.character_id for pk, row in self.now.combatants.items()}
        self.initial = {
            "act": said.act.value if said.act in ACTS else CombatAction.FIGHT.value,
            "weapon": said.weapon,
            "yards": said.yards or None,
            "size": said.size.value,
            "ways": [way for way in WAYS if getattr(said, way)],
            "troubles": [name for name in CIRCUMSTANCES if getattr(said, name)],
            "seize": people.get(said.targets[0]) if said.targets else None,
            "guard": people.get(said.guard or 0),
            "poison_target": people.get(said.poison_target or 0),
        }


class AnswerForm(forms.Form):
    caster = WholeField(1, BigIntegerField.MAX_BIGINT)
    power = forms.CharField(max_length=80)
    agrees = forms.BooleanField(required=False)


def _reasons(closed: Mapping[str, str]) -> list[tuple[str, str]]:
    """For the choices that anyone would expect to find: each reason, after all that it closes."""
    labels = {choice: (ACTS | WAYS)[choice] for choice in ("fight", "shoot", "grapple", "stunt", "flee")}
    reasons = dict.fromkeys(closed[choice] for choice in labels if closed[choice])
    return [
        (listed(label for choice, label in labels.items() if closed[choice] == why), why) for why in reasons
    ]


def _carried(owner: LoadedCharacter, fits: Callable[[Item, Ware | None], bool]) -> list[tuple[int, str]]:
    at_hand = (item for item in owner.items if gear.is_carried(item.value, owner.character.pack_dropped))
    return [(item.pk, str(item)) for item in at_hand if fits(item.value, ware_of(item.value, owner.book))]
