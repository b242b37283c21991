"""What an action is given, and how it declares who may take it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypedDict, TypeVar, cast

from django.conf import settings

from campaign import access
from campaign.access import Seat
from campaign.engine.recording import Recorder
from campaign.engine.refusal import Refusal, beside
from campaign.log.lines import EVERYONE, GMS, Audience, Line, LineData, store_throws
from campaign.models import Campaign, Event, GameRow
from rules.dice.rolls import Dice, GivenDice, SeededDice, SystemDice, Throw, parse_faces
from rules.errors import RuleError

if TYPE_CHECKING:
    from rules.tnt import Book

Given = ParamSpec("Given")
Result = TypeVar("Result")
Row = TypeVar("Row", bound=GameRow)


class Waiver(TypedDict):
    rule: str
    of: int | None


@dataclass
class WatchedDice:
    """Notes on the Event that dice were thrown, which puts it beyond a player's undo."""

    source: Dice
    event: Event
    field: str = "faces"

    def roll(self, sides: int) -> int:
        self.event.rolled = True
        try:
            return self.source.roll(sides)
        except RuleError as error:
            raise Refusal(str(error), self.field) from error


@dataclass
class ActionContext:
    """The action in progress. Every action takes it first."""

    seat: Seat
    event: Event
    recorder: Recorder
    reason: str = ""
    # The rules that have been overruled in this action.
    overruled: list[Waiver] = field(default_factory=list)
    # More to do once this is committed. It runs as another action, so that others get the lock in between.
    then: Callable[["ActionContext"], object] | None = None
    # Those that were overruled earlier, and forbid nothing for now.
    waived: Sequence[Waiver] = ()
    # The number of the side scene that it is inside for now, or 0.
    scene: int = 0
    # While time passes: the ids of the characters for whom it does not, since they are in a fight elsewhere.
    out_of_time: set[int] = field(default_factory=set)
    # The key of the round that this Event is a step of.
    round: str = ""
    dice: Dice = field(init=False)
    server_dice: Dice = field(init=False)
    _given: list[tuple[GivenDice, str]] = field(default_factory=list)

    def __post_init__(self) -> None:
        seed = settings.DICE_SEED
        source = SystemDice() if seed is None else SeededDice(seed * 1_000_003 + self.event.number)
        self.dice = self.server_dice = WatchedDice(source, self.event)

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def book(self) -> "Book":
        return self.seat.book

    @property
    def now(self) -> int:
        self.campaign.clock.mark_read()
        return self.campaign.clock.now

    def say(
        self,
        kind: str,
        text: str,
        *about: GameRow | int | None,
        to: Audience = EVERYONE,
        throws: Iterable[Throw] = (),
        total: int | None = None,
        outcome: str = "",
        working: Sequence[str] = (),
        folded: bool = False,
        data: LineData | None = None,
    ) -> None:
        """Add a line to the log. `outcome` is a word for a badge; folded lines show on request.

        It is filed under the characters that it is `about`. The hidden count only in a line for GMs alone.
        """
        known = (each for each in about if each and (to == GMS or not getattr(each, "unseen", False)))
        line: Line = {
            "kind": kind,
            "text": text,
            "to": to.stored(),
            "throws": store_throws(throws),
            "total": total,
            "outcome": outcome,
            "working": list(working),
            "folded": folded,
            "about": sorted({each if isinstance(each, int) else each.pk for each in known}),
            "data": data or {},
        }
        self.event.lines.append(line)

    def typed_dice(self, faces: str, field: str = "faces") -> Dice:
        """The faces that someone read from real dice, or the server's dice if they typed none."""
        if not faces.strip():
            return self.server_dice
        if not (self.campaign.options.typed_dice or self.seat.is_gm):
            why = "Dice are not typed here" if self.campaign.narrated else "The GM has turned typed dice off"
            raise Refusal(f"{why}. Leave this empty and the server rolls.", field)
        with beside(field):
            given = GivenDice(parse_faces(faces))
        self._given.append((given, field))
        self.event.typed = True
        return WatchedDice(given, self.event, field)

    def forbid(self, rule: str, sentence: str, field: str = "", of: GameRow | None = None) -> None:
        """Refuse because of a rule of the game, unless a GM has given a reason to overrule it.

        `rule` is its code. It is overruled only for the character whom it is `of`, if it is of one.
        """
        waiver = Waiver(rule=rule, of=of.pk if of else None)
        if waiver in self.waived or Waiver(rule=rule, of=None) in self.waived:
            return
        if not (self.seat.is_gm and self.reason):
            raise Refusal(sentence, field, overridable=self.seat.is_gm and not self.campaign.narrated)
        self.say("overrule", f"Overruled: {sentence} Reason: {self.reason}", of, to=GMS, data={"rule": rule})
        self.overruled.append(waiver)

    @contextmanager
    def waiving(self, rules: Iterable[Waiver]) -> Iterator[None]:
        """Rules that a GM overruled earlier forbid nothing meanwhile, though their figures have changed."""
        before, self.waived = self.waived, list(rules)
        try:
            yield
        finally:
            self.waived = before

    @contextmanager
    def as_agent(self, agent: access.Agent) -> Iterator[None]:
        """The agent acts meanwhile, in this same Event. If it does anything, no player can undo that.

        It overrules nothing for a reason that the player sent.
        """
        seat, reason, before = self.seat, self.reason, (len(self.event.lines), len(self.recorder.images))
        self.seat, self.reason = access.agents_seat(agent, seat.campaign), ""
        try:
            yield
        finally:
            self.seat, self.reason = seat, reason
        self.event.by_gm |= before != (len(self.event.lines), len(self.recorder.images))

    def join_move(self, group: int) -> None:
        """Make this Event a step of the move that Event number `group` began. A move is undone as one."""
        self.event.group = group

    def in_round(self, opened: int, number: int) -> None:
        """Show this Event with that round of the fight that Event `opened` began. The first call counts."""
        self.round = self.round or f"{opened}-{number}"

    def afterwards(self, step: Callable[["ActionContext"], object]) -> None:
        """As `then`, but after whatever is waiting there already, and all that follows from that."""
        earlier = self.then

        def both(act: ActionContext) -> None:
            if earlier:
                earlier(act)
            act.afterwards(step)

        self.then = both if earlier else step

    def outside_undo(self, *topics: str) -> None:
        """This Event changes no game row, only what live pages know as `topics`."""
        self.event.undoable = False
        self.event.topics += topics

    def reload(self, row: Row) -> Row:
        """The same row, read under the lock."""
        return cast(Row, access.one(type(row).objects.all(), pk=row.pk, campaign=self.campaign))

    def check_dice_used(self) -> None:
        for given, name in self._given:
            if given.left:
                raise Refusal(
                    "That is more faces than this roll takes. Type only the dice that it needs.", name
                )


Action = Callable[Concatenate[ActionContext, Given], Result]


def allowed_to(check: Callable[[Seat], None]) -> Callable[[Action[Given, Result]], Action[Given, Result]]:
    """Declares who may take an action. It is checked under the lock, whoever calls and however deep."""

    def declare(action: Action[Given, Result]) -> Action[Given, Result]:
        @wraps(action)
        def checked(act: ActionContext, /, *args: Given.args, **kwargs: Given.kwargs) -> Result:
            check(act.seat)
            return action(act, *args, **kwargs)

        return checked

    return declare


owner_only = allowed_to(Seat.must_be_owner)
gm_only = allowed_to(Seat.must_be_gm)
players_only = allowed_to(Seat.must_play)
