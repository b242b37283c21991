"""What a column must hold where its model allows more: any JSON, or any word.

A key that a shape does not name is passed over, unless the game would trip on it.
"""

import json
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, TypeAdapter, ValidationError

from adventures.models import Prompt
from campaign.chat.actions import Secrecy
from characters.models import Shown
from combat.fights.endings import Ending
from combat.rounds.declared_actions import DeclaredAction
from delvekeep.archive.tables import Row
from rules import pool, tnt
from rules.adventures.cues import read_steps
from rules.adventures.limits import LONGEST_CUE, LONGEST_PLACE, LONGEST_TABLE
from rules.adventures.shapes import Floor, Outline
from rules.adventures.values import Pace
from rules.errors import RuleError
from rules.pool.skill_tests import Difficulty
from rules.tables import check_entries
from rules.tnt.combat import MAX_FIGHTERS, Carried, Declaration, Side
from rules.tnt.monsters import Monster
from rules.tnt.outfit import Outfit
from world.notes.record import Record

_EXACT = ConfigDict(extra="forbid")
_LINKED_TABLES = ("gods", "orders", "monsters", "powers")


def _among(*words: object) -> AfterValidator:
    def check(value: object) -> object:
        if value not in words:
            raise ValueError("it is none of the choices")
        return value

    return AfterValidator(check)


Attribute = Annotated[str, _among(*tnt.ATTRIBUTES)]
PoolAttribute = Annotated[str, _among(*pool.ATTRIBUTES)]
Scores = dict[Attribute | PoolAttribute, int]
Points = dict[Attribute, int]
Faces = list[Annotated[int, Field(ge=1, le=6)]]
Skills = dict[str, Annotated[int, Field(ge=0, le=pool.MAX_SKILL)]]
# A name that is part of an address.
Linked = Annotated[str, Field(pattern="^[^/]+$")]
Grade = Annotated[int, _among(0, *pool.Grade)]


@dataclass
class _Item:
    """`checking` has tried each of its keys as a column."""

    name: str
    where: tnt.Where = tnt.Where.PACK
    attribute: Attribute | Literal[""] = ""
    grade: Grade = 0
    skills: list[str] = field(default_factory=list)
    truth: list["_Item"] = field(default_factory=list)


@dataclass
class _Nothing:
    __pydantic_config__ = _EXACT


@dataclass
class _Journey:
    going: list[int]
    asked: list[int]


@dataclass
class _Change:
    gold: int = 0
    xp: int = 0
    scores: Points = field(default_factory=dict)
    lost: Points = field(default_factory=dict)
    health: pool.Health | None = None
    item: _Item = field(default_factory=lambda: _Item(""))
    gear: _Item = field(default_factory=lambda: _Item(""))


@dataclass(frozen=True)
class _Edge(tnt.EdgePick):
    __pydantic_config__ = _EXACT


@dataclass(frozen=True)
class _Outfit(Outfit):
    __pydantic_config__ = _EXACT


@dataclass(frozen=True)
class _Waiver:
    rule: str
    of: int | None


# An archive of release 0.1.0 has sentences in their place.
_Waivers = list[_Waiver | str]


@dataclass(frozen=True)
class _DeclaredAction(DeclaredAction):
    __pydantic_config__ = _EXACT
    overruled: _Waivers = field(default_factory=list)  # type: ignore[assignment]


@dataclass(frozen=True)
class _Declaration(Declaration):
    declared: _DeclaredAction | None = None


@dataclass
class _CombatantSummary:
    name: str
    side: Side
    shown: Shown
    lost: int
    unit: str
    fate: str
    emblem: str = ""
    portrait: str = ""


@dataclass
class _Summary:
    began: dict[str, int] = field(default_factory=dict)
    people: list[_CombatantSummary] = field(default_factory=list)
    opened: int = 0
    closed: int = 0


@dataclass
class _Throw:
    faces: list[Annotated[list[int], Field(min_length=4, max_length=5)]]
    note: str


@dataclass
class _OpposedSide:
    attribute: PoolAttribute
    skill: str
    throws: list[_Throw] = field(default_factory=list)
    successes: int = 0


@dataclass
class _Choices:
    size: str = ""
    abilities: list[str] = field(default_factory=list)
    name: str = ""
    words: str = ""
    points: Points = field(default_factory=dict)


@dataclass(frozen=True)
class _Pace(Pace):
    __pydantic_config__ = _EXACT


def _steps(text: str) -> str:
    try:
        read_steps(text)
    except RuleError as error:
        raise ValueError(str(error)) from None
    return text


# A text may grow past its limit, as when the addresses of its pictures get longer ids.
_Steps = Annotated[str, Field(max_length=2 * LONGEST_CUE), AfterValidator(_steps)]
_PlaceText = Annotated[str, Field(max_length=2 * LONGEST_PLACE)]


@dataclass
class _FoesLeft:
    steps: _Steps
    left: dict[str, Annotated[int, Field(ge=0, le=MAX_FIGHTERS)]]


SHAPES: dict[str, dict[str, Any]] = {
    "events": {"topics": list[str]},
    "characters": {
        "attributes": Scores,
        "lost": Points,
        "lost_earlier": Points,
        "lost_excused": Points,
        "wounded_at": Points,
        "edges": list[_Edge],
        **dict.fromkeys(("tags", "abilities", "powers"), list[str]),
        "skills": Skills,
        **dict.fromkeys(("god", "order"), Linked | Literal[""]),
        "health": pool.Health | Literal[""],
    },
    "items": {
        "where": tnt.Where,
        "attribute": Attribute | Literal[""],
        "journey": _Journey | _Nothing,
        "truth": list[_Item],
        "grade": Grade,
        "skills": list[str],
    },
    "effects": {
        "modifiers": dict[Annotated[str, _among(*tnt.ATTRIBUTES, tnt.COMBAT, tnt.ARMOUR)], int],
        "attribute": Attribute | Literal[""],
        "ticks": list[int],
        "against": list[str],
        "was": _Item | _Nothing,
    },
    "drafts": {
        **dict.fromkeys(("score_faces", "race_faces"), Faces),
        **dict.fromkeys(("raised", "lowered"), Attribute | Literal[""]),
        "attributes": Scores,
        **dict.fromkeys(("god", "order"), Linked | Literal[""]),
        "weapons": list[str],
        "outfit": _Outfit,
        "skills": Skills,
    },
    "level_ups": {"gains": Points},
    "change_requests": {"change": _Change},
    "pending_rolls": {
        "attribute": Attribute,
        "secrecy": Secrecy,
        "sequel": dict[str, int | str],
        "faces": Faces,
    },
    "pending_trials": {"attribute": PoolAttribute, "difficulty": Difficulty, "secrecy": Secrecy},
    "bouts": {"sides": tuple[_OpposedSide, _OpposedSide], "secrecy": Secrecy},
    "castings": {"choices": _Choices, "working": list[str], "overruled": _Waivers},
    "crafting_jobs": {"makes": _Item, "takes": _Item | _Nothing},
    "temples": {"god": Linked},
    "monster_groups": {
        "entry": Annotated[dict[str, Any], AfterValidator(lambda entry: check_entries(Monster, [entry]))]
    },
    "fights": {
        "outcome": Ending | Literal[""],
        "summary": _Summary,
        "melees": dict[str, dict[str, bool | str | list[Side]]],
    },
    "combatants": {
        "declaration": _Declaration,
        "carried": Carried,
        "spent": dict[str, int],
        "thrown": list[_Item],
        "faces": Faces,
    },
    "contenders": {"attribute": PoolAttribute | Literal[""]},
    "pages": {"tags": list[str], "aliases": list[str]},
    "revisions": {"chosen": list[int], "note": Record | _Nothing},
    "adventures": {"pace": _Pace, "intro": _PlaceText},
    "places": {
        "number": Annotated[int, Field(ge=1, le=10**9)],
        "position": Annotated[int, Field(ge=-(10**9), le=10**9)],
        "text": _PlaceText,
        "floor": Floor | _Nothing,
        "outline": Outline | _Nothing,
    },
    "random_tables": {"text": Annotated[str, Field(max_length=2 * LONGEST_TABLE)]},
    "runs": {"flags": list[str]},
    "rooms": {"done": list[str], "foes": dict[str, _FoesLeft], "found": list[int], "history": list[str]},
    "markers": {"reached": list[int], "trail": list[tuple[int, int, bool, bool]]},
    "prompts": {"kind": Prompt.Kind, "branch": Literal["", "then", "else"], "done": list[str]},
}


def misfit(table: str, row: Row) -> str:
    """The first column that the game could not read, if there is one."""
    for column in SHAPES.get(table, ()):
        try:
            _adapter(table, column).validate_json(json.dumps(row[column]), strict=True)
        except ValidationError:
            return column
    return _at_odds(table, row)


def _at_odds(table: str, row: Row) -> str:
    """A column that is sound in itself, and lacks what the others promise."""
    if table == "fights" and row["ended"] and not row["paused"]:
        return "outcome" if not row["outcome"] else "" if "people" in row["summary"] else "summary"
    if table == "bouts" and row["settled"] and not all("successes" in side for side in row["sides"]):
        return "sides"
    if table == "drafts" and not row["gold_face"] and len(row["score_faces"]) != 4 * len(tnt.ATTRIBUTES):
        return "score_faces"
    if table == "homebrew" and row["table"] in _LINKED_TABLES and "/" in str(row["entry"].get("name")):
        return "entry"
    if table == "prompts" and (row["kind"] != Prompt.Kind.ROW or row["ask"]):
        try:
            read_steps(row["text"])
        except RuleError:
            return "text"
    return ""


@cache
def _adapter(table: str, column: str) -> TypeAdapter[Any]:
    return TypeAdapter(SHAPES[table][column])
