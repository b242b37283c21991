"""What Discord's commands ask of a game. Each game names its own in `Game.commands`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from campaign.access import Seat
from campaign.awaited.waits import every_wait
from campaign.engine.context import ActionContext
from campaign.models import Campaign, Event, GameRow


@dataclass(frozen=True)
class Call:
    """A roll that was asked for, as one seat may see it."""

    # The code of its `Wait`.
    what: str
    row_id: int
    character: Any
    text: str
    # The attribute and the skill that it is rolled on.
    on: Sequence[str]
    blind: bool

    @property
    def key(self) -> str:
        return f"{self.row_id}:{self.character.pk}"


@dataclass(frozen=True)
class Answer:
    """A button for each `Call` of one `what`. It is open where the page's `route` is."""

    what: str
    verb: str
    model: type[GameRow]
    route: str
    do: Callable[[ActionContext, Call], object]


@dataclass(frozen=True)
class OwnRoll:
    """A roll that nobody asked for, as it was typed."""

    on: str
    target: str
    reason: str
    secrecy: str


@dataclass(frozen=True, kw_only=True)
class GameCommands:
    calls: Callable[[Seat], list[Call]]
    # A key is stored in the buttons that were posted, so it never changes.
    answers: Mapping[str, Answer]
    # Given the action, a character and an `OwnRoll`. It is open where the page's `roll_route` is.
    roll: Callable[[ActionContext, Any, OwnRoll], object]
    roll_route: str
    # What to suggest for `OwnRoll.on`, given a seat and the characters it may be for, and for its `target`.
    rolled_on: Callable[[Seat, Sequence[Any]], Iterable[str]]
    targets: Sequence[str]
    # A character's numbers, each line as a heading and its text.
    sheet: Callable[[Seat, Any], list[tuple[str, str]]]


def commands_of(campaign: Campaign) -> GameCommands | None:
    commands: GameCommands | None = campaign.game.commands
    return commands


def begun_by(event: Event, campaign: Campaign) -> set[tuple[str, str]]:
    """The code and key of each roll that this Event asked for and that still waits. It costs no query."""
    commands = commands_of(campaign)
    codes = {answer.what for answer in commands.answers.values()} if commands else set()
    waits = (wait for wait in every_wait(campaign) if wait.number == event.number)
    return {(wait.what, wait.key) for wait in waits if wait.what in codes}


def calls_in(event: Event, seat: Seat) -> list[Call]:
    begun, commands = begun_by(event, seat.campaign), commands_of(seat.campaign)
    if not (begun and commands):
        return []
    return [call for call in commands.calls(seat) if (call.what, call.key) in begun]
