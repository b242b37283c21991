"""What a game tells the schedule: which waits have a default, and how its fights run themselves."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from campaign.access import Agent, Seat
from campaign.awaited.waits import Wait
from campaign.deadlines.forms import Orders as Orders, OrdersForm
from campaign.engine.context import ActionContext
from campaign.games import Game

SCHEDULE = Agent("Delvekeep")


class Halt(Exception):
    """This is for a person to decide. It rolls the action back.

    The message is a clause that follows "because". It goes into notices, so it holds no secret.
    A standing order that `ends` is struck out.
    """

    def __init__(self, because: str, ends: bool = False) -> None:
        super().__init__(because)
        self.ends = ends


@dataclass(frozen=True)
class Default:
    """What is done for a player who misses a deadline or is away, where the wait is of this kind."""

    what: str
    # A clause, such as "the save is rolled".
    words: str
    # None where no answer is safe. The GMs then get the wait, once all who share its key are away or late.
    take: Callable[[ActionContext, Wait], object] | None
    # The standing order that covers it, and how it is obeyed if that is not by `take`.
    order: str = ""
    obey: Callable[[ActionContext, Wait, Orders], object] | None = None
    # Whether the wait's key begins with the id of a fight.
    in_fight: bool = False


@dataclass(frozen=True)
class Step:
    """A GM's wait that a fight which runs itself answers. The wait's key begins with the fight's id."""

    what: str
    take: Callable[[ActionContext, Wait], object]
    # Of the other waits, those that must be answered first.
    awaits: Callable[[Seat, Wait, Sequence[Wait]], Sequence[Wait]]
    # It finishes a round, and is taken only if the schedule began that round.
    finishes: bool = False
    # A model's label and the column that is set when a round's dice are thrown, by anyone.
    rolls: tuple[str, str] | None = None
    # The kinds among those that it `awaits` for which even a GM must wait.
    binding: Collection[str] = ()


@dataclass(frozen=True)
class ByPost:
    """Of things that are due together, earlier `defaults` go first."""

    defaults: Sequence[Default] = ()
    steps: Sequence[Step] = ()
    orders_form: type[OrdersForm] = OrdersForm
    # The game's word for a fight.
    fight: str = "fight"


def by_post(game: Game) -> ByPost:
    return game.by_post or ByPost()


@cache
def defaults(game: Game) -> dict[str, Default]:
    own = by_post(game).defaults
    return {each.what: each for each in (*own, *map(import_string, settings.DEADLINE_DEFAULTS))}


@cache
def steps(game: Game) -> dict[str, Step]:
    return {each.what: each for each in by_post(game).steps}


def id_in(wait: Wait, place: int = 0) -> int:
    """A part of the wait's key."""
    return int(wait.key.split(":")[place])


def leads_to_fight(wait: Wait, fight_id: int) -> bool:
    return wait.url.endswith(f"fight={fight_id}")


def fight_of(game: Game, wait: Wait) -> int | None:
    default = defaults(game).get(wait.what)
    return id_in(wait) if wait.what in steps(game) or (default and default.in_fight) else None
