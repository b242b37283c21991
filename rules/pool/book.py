"""The dice-pool game's Book: its skills, and the house rules that they are read with."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from rules.pool.house import HouseRules
from rules.pool.values import ATTRIBUTES
from rules.tables import Entry, Name, Table, check_entries, printed_rows

OWN_GROUP = "Our own"


@dataclass(frozen=True, kw_only=True)
class Skill(Entry):
    """`attribute` is the one that it is most often tested with. Any other may be."""

    group: Name = OWN_GROUP
    kind: Literal["skill", "spell", "ability"] = "skill"
    attribute: Literal["Body", "Intellect", "Social", "Emotion", "Magic"] = "Body"


@dataclass(frozen=True)
class Book:
    skills: Table[Skill]
    house: HouseRules

    def with_house(self, house: HouseRules) -> "Book":
        return replace(self, house=house)

    @property
    def attributes(self) -> tuple[str, ...]:
        """Those in play."""
        optional = {"Emotion": self.house.emotion, "Magic": self.house.magic}
        return tuple(name for name in ATTRIBUTES if optional.get(name, True))

    @property
    def groups(self) -> dict[str, list[Skill]]:
        grouped: dict[str, list[Skill]] = {}
        for skill in self.skills:
            grouped.setdefault(skill.group, []).append(skill)
        return grouped

    def skill(self, name: str) -> Skill:
        """The listed skill that answers to this name, or else one that a player has made up."""
        return self.skills.find(name) or Skill(name=name, description="")

    def usual_attribute(self, skill: str) -> str:
        """With no skill, it is Body."""
        usual = self.skill(skill).attribute if skill else "Body"
        return usual if usual in self.attributes else "Intellect"


@cache
def standard_book() -> Book:
    return Book(Table("skill", check_entries(Skill, printed_rows("rules.pool", "skills"))), HouseRules())
