"""Who is in a melee."""

from dataclasses import dataclass
from enum import StrEnum

from rules.tnt.values import State
from rules.tnt.view import View

MAX_FIGHTERS = 200
MAX_MR = 10_000


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


@dataclass(frozen=True, slots=True)
class Fighter:
    """`id` is the caller's own, and unique in the melee. `at_back` marks one who casts or shoots."""

    id: int
    name: str
    side: Side
    view: View
    at_back: bool = False

    @property
    def able(self) -> bool:
        """The fallen neither roll nor take a share."""
        return self.view.state == State.WELL
