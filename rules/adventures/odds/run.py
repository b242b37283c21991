"""What one run knows: its party, its words, its clock, and where a cue has sent it."""

from collections.abc import Callable
from math import log
from typing import Any

from rules.adventures.narration import DEAD
from rules.adventures.odds.party import NEVER, Party, take_things
from rules.adventures.values import Pace
from rules.clock import DAY, MINUTE

UNFINISHED = "unfinished"
MOST_MOVES = 1_000
PROVISIONS = "Provisions"


class Over(Exception):
    """The run ends with this word."""

    def __init__(self, word: str) -> None:
        self.word = word


class Run:
    """One serves every run in turn, since the cues that were made ready hold on to it."""

    def __init__(self, party: Party[Any], pace: Pace, wanders: bool) -> None:
        self.party = party
        self.between_checks = pace.check * MINUTE * wanders
        self.chance = pace.chance / 6
        self.flags: set[str] = set()
        # The place that a `go` has named, and whether a wanderer waits for its turn.
        self.going, self.met = 0, False
        # The places that a `go` has led to since anything stirred, and the tables rolled since a move.
        self.hops: list[int] = []
        self.rolls = 0
        # Every place that a `go` has named, and the rolls, fights and tolls since the party chose a way.
        self.sent: list[int] = []
        self.answers = 0
        # No later than the first of the moments at which something falls due.
        self.due = self.meets_at = self.eats_at = 0
        # The cues done in all runs so far. A table counts as one more, and a fight as two.
        self.steps = 0

    def begin(self) -> None:
        self.flags.clear()
        self.hops.clear()
        self.rolls = 0
        self.going, self.met, self.due, self.sent, self.answers = 0, False, 0, [], 0
        self.meets_at, self.eats_at = self._next_meeting(), DAY

    def settle(self) -> None:
        party = self.party
        if not party.settle():
            raise Over(DEAD)
        if party.mends_at < self.due:
            self.due = party.mends_at
        if party.now >= self.due:
            self.catch_up()

    def catch_up(self) -> None:
        """With the party's clock."""
        party = self.party
        if party.now >= party.mends_at:
            party.mend()
        if party.now >= self.meets_at:
            self.met, self.meets_at = True, self._next_meeting()
        if party.now >= self.eats_at:
            self._eat()
        self.due = min(party.mends_at, self.meets_at, self.eats_at)

    def roll(self) -> None:
        """On a table. Where tables only lead to each other, each roll is a move."""
        self.hops.clear()
        self.rolls += 1
        if self.rolls > MOST_MOVES:
            raise Over(UNFINISHED)

    def stirring(self, do: Callable[[Any], bool | None]) -> Callable[[Any], bool | None]:
        """For a step after which a loop may go another way."""

        def stir(only: Any) -> bool | None:
            self.hops.clear()
            return do(only)

        return stir

    def send(self, number: int) -> None:
        """Any wanderer is left behind."""
        self.going, self.met = number, False
        self.sent.append(number)

    def answer(self) -> None:
        """A loop that asks for rolls does not stop the narrator, so here each time round is a move."""
        self.hops.clear()
        self.answers += 1
        if self.answers > MOST_MOVES:
            raise Over(UNFINISHED)

    def _next_meeting(self) -> int:
        """The checks that bring nothing are passed over in one draw."""
        if not self.between_checks:
            return NEVER
        draw = 1 - self.party.draws.random()
        quiet = int(log(draw) / log(1 - self.chance)) if self.chance < 1 else 0
        return (self.party.now // self.between_checks + 1 + quiet) * self.between_checks

    def _eat(self) -> None:
        """Those who have none are fed by those who have more."""
        days, living = (self.party.now - self.eats_at) // DAY + 1, self.party.living
        self.eats_at += days * DAY
        short = sum(max(days - each.count(PROVISIONS), 0) for each in living)
        for each in living:
            take_things([each], PROVISIONS, days)
        take_things(living, PROVISIONS, short)
