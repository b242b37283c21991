"""The bestiary's entries, and how hard a band of monsters is by the rule of thumb."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.explain import Line, Number
from rules.tnt.entries import Count, Entry, Name
from rules.tnt.powers.schema import Tag
from rules.tnt.values import Creature

Rating = Annotated[int, Field(ge=1, le=10_000)]


@dataclass(frozen=True, kw_only=True)
class Monster(Entry):
    """A boss has a `con_mr`. One that does not shoot has a `missile_range` of 0."""

    mr: Rating
    con_mr: Rating | None = None
    armour: Count = 0
    tags: tuple[Tag, ...] = ()
    abilities: tuple[Name, ...] = ()
    missile_range: Count = 0
    powers: tuple[Name, ...] = ()

    @property
    def creature(self) -> Creature:
        return Creature(
            self.name,
            self.mr,
            self.con_mr,
            armour=self.armour,
            tags=self.tags,
            abilities=self.abilities,
            missile_range=self.missile_range,
            powers=self.powers,
        )


def monster_rating(groups: Iterable[tuple[int, Creature]]) -> Number:
    """Each one's MR and a tenth more for each special ability, to set against a party's combat rating."""
    lines = []
    for count, creature in groups:
        lines.append(Line(f"{count} × {creature.name}, MR {creature.mr}", count * creature.mr))
        if special := len(creature.abilities):
            each = creature.mr * special // 10
            lines.append(Line(f"+{special}0% for {', '.join(creature.abilities)}", count * each))
    return Number(tuple(lines))
