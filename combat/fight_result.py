"""How a fight or a conflict came out, for `Game.after_fight`."""

from collections.abc import Sequence
from dataclasses import dataclass

from characters.models import Character
from combat.models import Fight


@dataclass(frozen=True)
class FightResult:
    """`fallen` and `standing` are foes. A conflict has no `fight`, and is known by when it began."""

    fight: Fight | None
    party: Sequence[Character]
    won: bool
    fallen: Sequence[Character]
    standing: Sequence[Character]
    conflict_began: int = 0
