"""What a spell or miracle is: who may cast it on whom, and the kinds of effect that it is made of."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import ConfigDict, Field

from rules.clock import LONGEST
from rules.tnt.entries import AttributeName, Count, Entry

PowerList = Literal["spells", "good", "evil"]
Tag = Literal["undead", "supernatural", "evil"]
Kind = Literal[
    "damage",
    "heal",
    "combat",
    "armour",
    "raise",
    "lower",
    "rearrange",
    "resize",
    "enchant",
    "disease",
    "cure",
    "condition",
    "summon",
    "banish",
    "dispel",
    "store",
    "resurrect",
    "sacrifice",
    "seal",
    "harming ground",
    "healing ground",
    "lock",
    "unlock",
    "create",
    "transmute",
    "teleport",
    "portal",
    "wall",
    "question",
    "judged",
]
Words = Annotated[str, Field(max_length=80)]


@dataclass(frozen=True, kw_only=True)
class Part:
    """One kind of effect. Its size is (`flat`, or else the `basis`) × `factor` × the strength."""

    __pydantic_config__: ClassVar[ConfigDict] = ConfigDict(extra="forbid")

    kind: Kind
    # "might" is INT for a spell and CHA for a miracle.
    basis: Literal["might", "INT", "CHA+INT"] = "might"
    factor: Annotated[int, Field(ge=1, le=1000)] = 1
    flat: Count = 0
    # What the size of a judged part measures, such as "square yards". Without one it has no size.
    unit: Words = ""
    # Damage that no armour stops.
    pierces: bool = False
    # The attackers that armour counts against, or what a summoned creature is.
    tags: tuple[Tag, ...] = ()
    # What a disease wastes.
    attribute: AttributeName = "STR"
    condition: Annotated[str, Field(max_length=30)] = ""
    ends_when_hurt: bool = False
    # Whether a summoned creature may trade MR for special abilities.
    abilities: bool = False


@dataclass(frozen=True, kw_only=True)
class Power(Entry):
    lists: Annotated[tuple[PowerList, ...], Field(min_length=1)]
    parts: Annotated[tuple[Part, ...], Field(min_length=1)]
    cost: Annotated[int, Field(ge=1, le=1000)] = 2
    # The cost is multiplied by the target's level.
    cost_per_level: bool = False
    ritual: bool = False
    pays_from_score: bool = False
    # "feet" reaches `feet` feet, and "might" as many yards as the caster's INT or CHA.
    range: Literal["touch", "voice", "feet", "might"] = "touch"
    feet: Count = 0
    # Seconds at strength 1. With 0 it is instant, unless it lasts `until_ended`.
    duration: Annotated[int, Field(ge=0, le=LONGEST)] = 0
    until_ended: bool = False
    # "optional" is one or none; "might" is as many as the caster's INT or CHA.
    targets: Literal["none", "optional", "one", "many", "might"] = "one"
    on_dead: bool = False
    # A target must be one of these, if any is given.
    only: tuple[Tag, ...] = ()
    # What an unwilling target saves with. With none, there is no save.
    save: AttributeName | Literal[""] = "INT"
    # A self-destructive order is refused outright, or doubles the score that saves against it.
    self_destructive: Literal["", "refused", "doubles"] = ""
    hostile: bool = False
    # The question that the caster answers in words, such as "What to detect".
    asks: Words = ""

    @property
    def is_spell(self) -> bool:
        return "spells" in self.lists

    @property
    def might_attribute(self) -> AttributeName:
        return "INT" if self.is_spell else "CHA"

    @property
    def damaging(self) -> bool:
        """Whether it adds to its side's total in a fight. A drain that is saved against does not."""
        return not self.save and self.part("damage") is not None

    @property
    def pierces(self) -> bool:
        """Whether no armour stops its damage."""
        return any(part.pierces for part in self.parts if part.kind == "damage")

    @property
    def lasts(self) -> bool:
        return bool(self.duration or self.until_ended)

    def part(self, *kinds: Kind) -> Part | None:
        return next((part for part in self.parts if part.kind in kinds), None)
