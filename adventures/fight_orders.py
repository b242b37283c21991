"""What a player tells the narrator in a fight, and what both games do with it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from characters.models import Character, Shown
from rules.names import listed

FIGHT, SHOOT, DEFEND, FLEE, DRINK = "fight", "shoot", "defend", "flee", "drink"
# As they stand, for one round; the same for several; and no longer.
READY, FIGHT_ON, STOP = "ready", "on", "stop"
REJOIN, CHARM, KEEP = "rejoin", "charm", "keep"
WORDS = (FIGHT, SHOOT, DEFEND, FLEE, DRINK, READY, FIGHT_ON, STOP, REJOIN, CHARM, KEEP)

ROUNDS_AT_A_TIME = 10
# Rounds times fighters in one action, which bounds the time under the lock.
MOST_WORK = 300
# A fight in which no player is left to choose is broken off after so many rounds.
MOST_UNWATCHED = 30


@dataclass(frozen=True)
class Order:
    """`fight` and `round` are as the page had them. With no `character` it is for all of the player's."""

    word: str
    fight: int
    round: int
    character: int = 0
    item: int = 0
    rival: int = 0
    skill: str | None = None

    def must_be_for(self, fight: int | None, round: int) -> None:
        if (self.fight, self.round) != (fight, round):
            raise Refusal("The fight has moved on since, so nothing was done.")

    def is_for(self, seat: Seat, character: Character) -> bool:
        return character.controller_id == seat.user.pk and self.character in (0, character.pk)


def has_a_player(seat: Seat, character: Character) -> bool:
    return any(each.user_id == character.controller_id for each in seat.members)


def must_have_someone(who: Iterable[object]) -> None:
    if not list(who):
        raise Refusal("You have nobody who can do that now.")


def show_in_full(who: Iterable[Character]) -> None:
    for each in who:
        if each.shown != Shown.FULL:
            each.shown = Shown.FULL.value
            each.save()


def tell_too_late_to_run(act: ActionContext, who: Sequence[Character]) -> None:
    act.say("round", f"The last foe falls before {listed(who)} can run.", *who)


def fold_earlier_rounds(act: ActionContext, starts: list[int]) -> None:
    """`starts` are where each round that this Event has fought begins among its lines."""
    if starts[1:]:
        for line in act.event.lines[starts[0] : starts[-1]]:
            line["folded"] = True
        act.say("round", f"After {len(starts)} rounds of fighting:")
        act.event.lines.insert(starts[0], act.event.lines.pop())
