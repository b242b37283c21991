"""The one way to change a campaign: `perform` locks it, runs an action and appends the Event."""

import hashlib
import re
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, TypeVar, cast

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from accounts.models import User
from campaign import access
from campaign.access import Seat
from campaign.engine.recording import Recorder, recording
from campaign.engine.refusal import Refusal
from campaign.engine.unlocked import with_unlocked_work
from campaign.live import announce
from campaign.log import index as log_index, search as log
from campaign.log.lines import EVERYONE, GMS, Audience, Line, store_throws
from campaign.models import Campaign, Event, EventDependency, GameRow
from campaign.models.people import new_stamp
from campaign.notices import discord_queue
from plumbing.prepared import insert_rows, prepared, update_row
from rules.dice.rolls import Dice, GivenDice, SeededDice, SystemDice, Throw, parse_faces
from rules.errors import RuleError
from rules.tnt import Book

Result = TypeVar("Result")
Row = TypeVar("Row", bound=GameRow)
PAUSE_BETWEEN_STEPS = 0.05


def _gist(rule: str) -> str:
    return re.sub(r"-?\d[\d,]*", "", rule)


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
    """The action in progress. Every function in an app's `actions` takes it first."""

    seat: Seat
    event: Event
    recorder: Recorder
    reason: str = ""
    # The rules that have been overruled in this action.
    overruled: list[str] = field(default_factory=list)
    # More to do once this is committed. It runs as another action, so that others get the lock in between.
    then: Callable[["ActionContext"], object] | None = None
    # Those that were overruled earlier, and forbid nothing for now.
    waived: Sequence[str] = ()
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
    def book(self) -> Book:
        return self.seat.book

    @property
    def now(self) -> int:
        self.campaign.clock.mark_read()
        return self.campaign.clock.now

    def say(
        self,
        kind: str,
        text: str,
        *,
        to: Audience = EVERYONE,
        throws: Iterable[Throw] = (),
        total: int | None = None,
        outcome: str = "",
        working: Sequence[str] = (),
        folded: bool = False,
    ) -> None:
        """Add a line to the log. `outcome` is a word for a badge; folded lines show on request."""
        line: Line = {
            "kind": kind,
            "text": text,
            "to": to.stored(),
            "throws": store_throws(throws),
            "total": total,
            "outcome": outcome,
            "working": list(working),
            "folded": folded,
        }
        self.event.lines.append(line)

    def typed_dice(self, faces: str, field: str = "faces") -> Dice:
        """The faces that someone read from real dice, or the server's dice if they typed none."""
        if not faces.strip():
            return self.server_dice
        if not (self.campaign.options.typed_dice or self.seat.is_gm):
            raise Refusal("The GM has turned typed dice off. Leave this empty and the server rolls.", field)
        try:
            given = GivenDice(parse_faces(faces))
        except RuleError as error:
            raise Refusal(str(error), field) from error
        self._given.append((given, field))
        self.event.typed = True
        return WatchedDice(given, self.event, field)

    def forbid(self, rule: str, field: str = "") -> None:
        """Refuse because of a rule of the game, unless a GM has given a reason to overrule it."""
        if _gist(rule) in map(_gist, self.waived):
            return
        if not (self.seat.is_gm and self.reason):
            raise Refusal(rule, field, overridable=self.seat.is_gm)
        self.say("overrule", f"Overruled: {rule} Reason: {self.reason}", to=GMS)
        self.overruled.append(rule)

    @contextmanager
    def waiving(self, rules: Iterable[str]) -> Iterator[None]:
        """Rules that a GM overruled earlier forbid nothing meanwhile, though their figures have changed."""
        before, self.waived = self.waived, list(rules)
        try:
            yield
        finally:
            self.waived = before

    def join_move(self, group: int) -> None:
        """Make this Event a step of the move that Event number `group` began. A move is undone as one."""
        self.event.group = group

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


@dataclass(frozen=True)
class ActionResult(Generic[Result]):
    """`event` is None if the action found nothing to do; `result` is None for a repeated request."""

    seat: Seat
    event: Event | None
    result: Result | None
    then: Callable[[ActionContext], object] | None = None


def perform(
    user: User,
    campaign_id: int,
    action: Callable[[ActionContext], Result],
    *,
    key: str = "",
    faces: str = "",
    reason: str = "",
    when_archived: bool = False,
) -> ActionResult[Result]:
    """Run `action` as `user`, all or nothing. A `key` that was seen before gives the first Event again.

    An action that calls `unlocked` runs more than once, and only its last run is kept.
    """
    digest = hashlib.sha256(f"{user.pk}:{key}".encode()).hexdigest()[:32] if key else ""
    first = _step(user, campaign_id, action, digest, faces, reason, when_archived)
    then = first.then
    while then:
        # A lock is not fair: without a pause, this thread would take it again before a waiter woke.
        time.sleep(PAUSE_BETWEEN_STEPS)
        then = _step(user, campaign_id, then, when_archived=when_archived).then
    return first


def _step(
    user: User,
    campaign_id: int,
    action: Callable[[ActionContext], Result],
    digest: str = "",
    faces: str = "",
    reason: str = "",
    when_archived: bool = False,
) -> ActionResult[Result]:
    def attempt() -> ActionResult[Result]:
        with transaction.atomic(), recording(campaign_id) as recorder:
            lock(campaign_id)
            seat = access.seat_at(user, campaign_id)
            if digest and (first := _sent_before(seat, digest)):
                return ActionResult(seat, first[0], None)
            if seat.campaign.archived and not when_archived:
                raise Refusal("This campaign is archived. Its owner can reopen it in Settings.")
            act = ActionContext(seat, _next_event(seat, digest), recorder, reason)
            act.dice = act.typed_dice(faces)
            result = action(act)
            act.check_dice_used()
            for check in settings.ACTION_CHECKS:
                import_string(check)(act)
            return ActionResult(seat, _append(act), result, act.then)

    return with_unlocked_work(user.pk, attempt)


@prepared
def lock(campaign_id: int) -> QuerySet[Campaign, tuple[int]]:
    return Campaign.objects.select_for_update(no_key=True).filter(pk=campaign_id).values_list("pk")


@access.seated
def _sent_before(seat: Seat, digest: str) -> QuerySet[Event]:
    return access.events(seat).exclude(key="").filter(key=digest)


def _next_event(seat: Seat, key: str) -> Event:
    number = seat.campaign.last_event + 1
    return Event(
        campaign=seat.campaign,
        number=number,
        group=number,
        actor=seat.user,
        by_gm=seat.is_gm,
        key=key,
        lines=[],
    )


def _append(act: ActionContext) -> Event | None:
    event, recorder = act.event, act.recorder
    if recorder.images and not (event.lines and event.undoable):
        raise RuntimeError("An action that changes the game must say so in the log, and can be undone.")
    if not event.lines:
        return None
    # What was done leads; how a rule was waived for it follows.
    event.lines.sort(key=lambda line: line["kind"] == "overrule")
    event.kind = event.lines[0]["kind"]
    event.game_time = act.seat.now
    event.images = recorder.images
    event.topics = sorted({*event.topics, *(image["model"].split(".")[0] for image in recorder.images)})
    event.save()
    log.index(event)
    log_index.mark(act.campaign, [event])
    if event.undoable:
        subjects = sorted(recorder.wrote | recorder.read)
        touches = [(event.pk, event.number, each, each in recorder.wrote) for each in subjects]
        insert_rows(EventDependency, ("event_id", "number", "subject", "wrote"), touches)
    act.campaign.last_event, act.campaign.stamp = event.number, new_stamp()
    update_row(Campaign, event.campaign_id, {"last_event": event.number, "stamp": act.campaign.stamp})
    discord_queue.notice(act.campaign, event)
    seats_changed = "members" in event.topics
    transaction.on_commit(partial(announce.announce, event.campaign_id, event.number, seats_changed))
    return event
