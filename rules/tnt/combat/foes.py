"""From a typed line of monsters to the creatures that join a fight."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.counts import roll_counts
from rules.dice.expression import Result
from rules.dice.rolls import Dice
from rules.errors import RuleError
from rules.tnt.book import Book
from rules.tnt.combat.fighters import MAX_FIGHTERS
from rules.tnt.combat.foe_kinds import Foes
from rules.tnt.combat.foe_lines import read_line
from rules.tnt.values import Creature

_NUMBERED = re.compile(r"(.*) (\d{1,6})")


@dataclass(frozen=True)
class Counted:
    """So many of one kind, and the roll that said so, if one did."""

    count: int
    creature: Creature
    rolled: Result | None = None


def parse_foes(
    line: str, already: Sequence[str] = (), book: Book | None = None, dice: Dice | None = None
) -> tuple[Creature, ...]:
    """`already` names everyone in the fight: they count toward its limit, and numbering follows theirs.

    `dice` are needed for such as `2d6 goblins 12`.
    """
    counted = count_foes(read_line(line, book), len(already), dice)
    return muster([(each.count, each.creature) for each in counted], already)


def check_room(kinds: Sequence[Foes], already: int) -> None:
    """Whatever the dice give must fit, or a refusal would favour low rolls."""
    most = already + sum(each.range[1] for each in kinds)
    if most > MAX_FIGHTERS:
        rolled = any(not isinstance(each.count, int) for each in kinds)
        could = f", and those dice could make {most:,}" if rolled else ""
        raise RuleError(f"A fight holds at most {MAX_FIGHTERS} combatants{could}.")


def count_foes(kinds: Sequence[Foes], already: int, dice: Dice | None) -> list[Counted]:
    """Roll each number that is dice, from left to right. A kind can come to 0, but not all of them."""
    check_room(kinds, already)
    rolled = roll_counts([each.count for each in kinds], dice)
    return [
        Counted(count, kind.creature, result) for kind, (count, result) in zip(kinds, rolled, strict=True)
    ]


def muster(
    groups: Sequence[tuple[int, Creature]], already: Sequence[str] = (), elsewhere: Sequence[str] = ()
) -> tuple[Creature, ...]:
    """So many of each, in order, and numbered after those `already` in the fight or in one `elsewhere`."""
    if len(already) + sum(count for count, _ in groups) > MAX_FIGHTERS:
        raise RuleError(f"A fight holds at most {MAX_FIGHTERS} combatants.")
    return _numbered([creature for count, creature in groups for _ in range(count)], [*already, *elsewhere])


def _numbered(foes: Sequence[Creature], already: Sequence[str]) -> tuple[Creature, ...]:
    alike = Counter(foe.name.casefold() for foe in foes)
    last = Counter(dict.fromkeys((name.casefold() for name in already), 1))
    for name in (*already, *(foe.name for foe in foes)):
        if numbered := _NUMBERED.fullmatch(name.casefold()):
            last[numbered[1]] = max(last[numbered[1]], int(numbered[2]))
    named = []
    for foe in foes:
        key = foe.name.casefold()
        last[key] += 1
        alone = alike[key] == 1 and last[key] == 1
        named.append(foe if alone else replace(foe, name=f"{foe.name} {last[key]}"))
    return tuple(named)
