"""What a declaration holds beyond the rules' own: which spell, potion or stone, and for whom."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from typing import Any

from campaign.engine.context import Waiver
from combat.models import Combatant
from magic.casting.begin import Intent
from magic.casting.payment import EssPayment


class Kind(StrEnum):
    SPELL = "spell"
    POTION = "potion"
    STONE = "stone"
    DOUSE = "douse"
    ANTIDOTE = "antidote"
    COAT = "coat"


@dataclass(frozen=True)
class DeclaredAction:
    """`people` are characters' ids: targets, a drinker, companions, or the one who burns or is poisoned."""

    kind: Kind
    name: str = ""
    people: list[int] = field(default_factory=list)
    item: int = 0
    strength: int = 1
    choices: dict[str, Any] = field(default_factory=dict)
    rings: int = 0
    daring: bool = False
    # The rules that a GM waived in declaring it, which stay waived when it is done.
    overruled: list[Waiver] = field(default_factory=list)
    # Declared by a player, whose spell needs the consent that a GM's does not.
    by_player: bool = False
    # The caster's `times_hurt` when a spell was declared.
    times_hurt: int | None = None
    # Of a spell's `people`, those whose players have yet to answer it, and how the others answered.
    asked: list[int] = field(default_factory=list)
    agreed: list[int] = field(default_factory=list)
    declined: list[int] = field(default_factory=list)

    @property
    def answers(self) -> dict[int, bool]:
        return dict.fromkeys(self.agreed, True) | dict.fromkeys(self.declined, False)

    @property
    def intent(self) -> Intent:
        return Intent(self.name, self.strength, self.choices, EssPayment(self.rings, self.daring))

    def to_json(self) -> dict[str, Any]:
        return asdict(self) | {"kind": self.kind.value}


def declared_action(combatant: Combatant) -> DeclaredAction | None:
    stored = combatant.declaration.get("deed")
    return DeclaredAction(**stored | {"kind": Kind(stored["kind"])}) if stored else None
