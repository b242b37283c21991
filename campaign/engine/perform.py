"""The one way to change a campaign: `perform` locks it, runs an action and appends the Event."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.module_loading import import_string

from campaign import access
from campaign.access import Actor, Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import recording
from campaign.engine.refusal import Refusal
from campaign.engine.unlocked import with_unlocked_work
from campaign.models import Campaign, Event, EventDependency
from campaign.models.people import new_stamp
from plumbing.prepared import insert_rows, prepared, update_row

Result = TypeVar("Result")
PAUSE_BETWEEN_STEPS = 0.05


@dataclass(frozen=True)
class ActionResult(Generic[Result]):
    """`event` is None if the action found nothing to do; `result` is None for a repeated request."""

    seat: Seat
    event: Event | None
    result: Result | None
    then: Callable[[ActionContext], object] | None = None


def perform(
    actor: Actor,
    campaign_id: int,
    action: Callable[[ActionContext], Result],
    *,
    key: str = "",
    faces: str = "",
    reason: str = "",
    when_archived: bool = False,
) -> ActionResult[Result]:
    """Run `action` as `actor`, all or nothing. A `key` that was seen before gives the first Event again.

    An action that calls `unlocked` runs more than once, and only its last run is kept.
    """
    digest = hashlib.sha256(f"{actor.pk}:{key}".encode()).hexdigest()[:32] if key else ""
    first = _step(actor, campaign_id, action, digest, faces, reason, when_archived)
    then = first.then
    while then:
        # A lock is not fair: without a pause, this thread would take it again before a waiter woke.
        time.sleep(PAUSE_BETWEEN_STEPS)
        then = _step(actor, campaign_id, then, when_archived=when_archived).then
    return first


def _step(
    actor: Actor,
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
            seat = access.seat_at(actor, campaign_id)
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
            if seat.campaign.narrated:
                import_string(settings.NARRATOR)(act)
            return ActionResult(seat, _append(act), result, act.then)

    return with_unlocked_work(actor.pk, attempt)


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
        actor=seat.account,
        actor_name="" if seat.account else seat.user.username,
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
    if act.round:
        event.lines[0]["data"] = event.lines[0]["data"] | {"round": act.round}
    event.game_time = act.seat.now
    event.images = recorder.images
    event.topics = sorted({*event.topics, *(image["model"].split(".")[0] for image in recorder.images)})
    event.save()
    if event.undoable:
        subjects = sorted(recorder.wrote | recorder.read)
        touches = [(event.pk, event.number, each, each in recorder.wrote) for each in subjects]
        insert_rows(EventDependency, ("event_id", "number", "subject", "wrote"), touches)
    act.campaign.last_event, act.campaign.stamp = event.number, new_stamp()
    update_row(Campaign, event.campaign_id, {"last_event": event.number, "stamp": act.campaign.stamp})
    for subscriber in settings.EVENT_SUBSCRIBERS:
        import_string(subscriber)(event)
    return event
