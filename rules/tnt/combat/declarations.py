"""What a fighter means to do in a round, and what the last round left them with."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any


class CombatAction(StrEnum):
    """SHOOT is throwing too. BLAST is a damaging spell and CAST any other. OTHER just takes the round."""

    FIGHT = "fight"
    SHOOT = "shoot"
    BLAST = "blast"
    CAST = "cast"
    GRAPPLE = "grapple"
    HOLD = "hold"
    ESCAPE = "escape"
    DRINK = "drink"
    OTHER = "other"
    NOTHING = "nothing"


class Size(StrEnum):
    NORMAL = "normal"
    SMALL = "small"
    TINY = "tiny"


ATTACKS = frozenset({CombatAction.FIGHT, CombatAction.SHOOT, CombatAction.BLAST, CombatAction.GRAPPLE})
SPELLS = (CombatAction.BLAST, CombatAction.CAST)
# The fields of a declaration that only the GM sets.
CIRCUMSTANCES = ("surprised", "unready", "disadvantaged", "tight")


@dataclass(frozen=True, slots=True)
class Declaration:
    """People are named by `Fighter.id`. Fields that do not belong to the act are ignored."""

    act: CombatAction = CombatAction.FIGHT
    # SHOOT: the `Shot.key` of the weapon, or "" for the readiest. `rapid` is Snap Shot or Quick Throw.
    weapon: str = ""
    yards: int = 0
    size: Size = Size.NORMAL
    rapid: bool = False
    # BLAST: `damage` is split among `targets` (none: every exposed foe). `only_against` lists tags.
    # No armour stops it if it `pierces`. GRAPPLE seizes the first of `targets`.
    spell: str = ""
    damage: int = 0
    targets: tuple[int, ...] = ()
    only_against: tuple[str, ...] = ()
    pierces: bool = False
    stunt: bool = False
    subdue: bool = False
    defend: bool = False
    retreat: bool = False
    flee: bool = False
    stay_out: bool = False
    guard: int | None = None
    poison_target: int | None = None
    # The GM allowed it against the rules, so it does not lapse for breaking them.
    overruled: bool = False
    surprised: bool = False
    unready: bool = False
    disadvantaged: bool = False
    tight: bool = False

    @property
    def circumstances(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in CIRCUMSTANCES}

    def to_json(self) -> dict[str, Any]:
        """Only what differs from plain fighting."""
        given = ((field, getattr(self, field.name)) for field in fields(self))
        changed = {field.name: value for field, value in given if value != field.default}
        return {name: list(value) if isinstance(value, tuple) else value for name, value in changed.items()}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Declaration":
        """Keys that are not its own are passed over, so a caller may store more beside them."""
        kinds: dict[str, Any] = {"act": CombatAction, "size": Size, "targets": tuple, "only_against": tuple}
        known = {name: data[name] for name in data.keys() & cls.__dataclass_fields__.keys()}
        return cls(**known | {name: kind(known[name]) for name, kind in kinds.items() if name in known})


@dataclass(frozen=True, slots=True)
class Carried:
    """What passes from one round to the next."""

    stunted: bool = False
    reloading: bool = False
    holding: int | None = None
    held_by: int | None = None

    def to_json(self) -> dict[str, Any]:
        given = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {name: value for name, value in given if value is not None and value is not False}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Carried":
        return cls(**{each.name: data[each.name] for each in fields(cls) if each.name in data})


def fallback(said: Declaration) -> Declaration:
    """What someone does whose act has become impossible. They still keep back, run or guard, as they said."""
    return Declaration(
        CombatAction.NOTHING if said.stay_out else CombatAction.FIGHT,
        subdue=said.subdue and not said.stay_out,
        defend=said.defend and not said.stay_out,
        retreat=said.retreat,
        flee=said.flee,
        stay_out=said.stay_out,
        guard=said.guard,
        **said.circumstances,
    )


def repeat(declaration: Declaration, carried: Carried) -> Declaration:
    """Next round's default. Nothing that costs ESS or a potion repeats, and nor do first-round troubles."""
    again = replace(declaration, stunt=False, surprised=False, unready=False, flee=False, poison_target=None)
    if carried.held_by is not None:
        act = CombatAction.ESCAPE
    elif carried.holding is not None:
        act = CombatAction.HOLD
    elif again.act in (CombatAction.FIGHT, CombatAction.SHOOT, CombatAction.GRAPPLE, CombatAction.NOTHING):
        return again
    else:
        act = CombatAction.NOTHING if again.stay_out else CombatAction.FIGHT
    return Declaration(
        act,
        subdue=again.subdue and act in (CombatAction.HOLD, CombatAction.FIGHT),
        stay_out=act == CombatAction.NOTHING,
        overruled=again.overruled and act == CombatAction.HOLD,
        disadvantaged=again.disadvantaged,
        tight=again.tight,
    )
