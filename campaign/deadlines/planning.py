"""After each Event: which waits get a deadline, which are answered at once, and which stop for a GM."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any
from zlib import crc32

from django.db import transaction
from django.utils import timezone

from campaign.access import Seat, agents_seat, seat_at
from campaign.awaited.waits import Wait
from campaign.deadlines.away import is_away
from campaign.deadlines.due import AWAY, ITSELF, OR_ANSWERED, ORDERS, OWN, Plan, found_by_sources, plan_of
from campaign.deadlines.pace import Pace, pace_of
from campaign.deadlines.rules import SCHEDULE, defaults, fight_of, id_in, steps
from campaign.engine.perform import lock
from campaign.engine.recording import untracked_reads
from campaign.models import Campaign, Event
from plumbing.jobs.queue import enqueue
from plumbing.prepared import update_row

KIND = "deadlines"
# A fight runs itself for so many rounds in a row in which no person declares, answers or rolls.
MOST_UNWATCHED = 5
_MOST_UNDONE = 100


def after_event(event: Event) -> None:
    campaign = event.campaign
    if campaign.pace or campaign.deadlines:
        waiting = campaign.deadlines.get("at_once", {}).keys()
        # The schedule goes on to its own next step.
        if _renew(campaign, event).at_once.keys() - waiting and not _is_own(event):
            call(campaign.pk, campaign.stamp, campaign.due_at)


def call(campaign_id: int, stamp: int, due_at: datetime | None) -> None:
    """One job for each state of the campaign, however many ask."""
    key = f"{KIND}:{campaign_id}:{stamp}:{due_at.timestamp() if due_at else 0:.0f}"
    enqueue(KIND, campaign_id=campaign_id, title="Deadlines and fights that run themselves", key=key)


def work_out(campaign_id: int) -> None:
    """Where the waits have changed outside an action."""
    with transaction.atomic():
        lock(campaign_id)
        _renew(seat_at(SCHEDULE, campaign_id).campaign, None)


def _is_own(event: Event | None) -> bool:
    return event is None or (event.actor_id is None and event.actor_name == SCHEDULE.name)


def _renew(campaign: Campaign, event: Event | None) -> Plan:
    seat, pace, before = agents_seat(SCHEDULE, campaign), pace_of(campaign), plan_of(campaign)
    every, game, now = found_by_sources(campaign), campaign.game, timezone.now().timestamp()
    players = [wait for wait in every if wait.what in defaults(game) and wait.user_id]
    gms = [wait for wait in every if wait.what in steps(game)]
    plan = _carry_over(campaign, before, players + gms, event)
    for wait in players:
        _set_deadline(plan, before, wait, pace.hours_in(fight_of(game, wait)), now)
    with untracked_reads():
        if pace.orders:
            _answer_for_the_absent(seat, plan, players)
        stops = [_stuck(wait, why) for wait in players if (why := plan.halted.get(wait.identity))]
        stops += _handed_over(plan, players)
        stops += [stop for wait in gms for stop in _run_or_stop(seat, pace, plan, wait, every)]
    plan.hidden += plan.at_once
    if not (campaign.pace or plan.moments or plan.news or stops):
        plan = Plan()
    _store(campaign, plan, stops, set(before.hidden) - set(plan.hidden), now)
    return plan


def _carry_over(campaign: Campaign, before: Plan, waits: Sequence[Wait], event: Event | None) -> Plan:
    game, now, hours = campaign.game, timezone.now().timestamp(), {wait.identity: 0 for wait in waits}
    new = [wait for wait in waits if wait.identity not in before.hours]
    fights = {wait.identity: str(pk) for wait in waits if (pk := fight_of(game, wait))}
    watched, undone = set[str](), before.undone
    if not _is_own(event):
        watched = {pk for _, pk in fights.items() ^ before.fights.items()}
    halted = {name: why for name, why in before.halted.items() if name in hours}
    finishing = {
        wait.identity for wait in new if wait.what in steps(game) and steps(game)[wait.what].finishes
    }
    if not _is_own(event):
        halted |= dict.fromkeys(finishing, "")
    if event and event.kind == "undo":
        back = (wait.identity for wait in new if wait.identity not in finishing)
        undone = [*dict.fromkeys([*undone, *back, *_rounds_undone(campaign, event)])]
    taken_back = event.targets if event else ()
    return Plan(
        hours=hours,
        undone=undone[-_MOST_UNDONE:],
        halted=halted,
        uncovered=[name for name in before.uncovered if name in hours],
        fights=fights,
        unwatched={pk: count for pk, count in before.unwatched.items() if pk in {*fights.values()} - watched},
        news=[each for each in before.news if each["until"] > now and each["number"] not in taken_back],
    )


def _rounds_undone(campaign: Campaign, undoing: Event) -> Iterator[str]:
    """The wait to roll such a round is not back yet if declarations went with it, or were never made."""
    keys = {id_in(it): it.key for it in found_by_sources(campaign) if fight_of(campaign.game, it)}
    targets = Event.objects.filter(campaign=campaign, number__in=undoing.targets)
    for image in chain.from_iterable(targets.values_list("images", flat=True) if keys else ()):
        written = {(image["model"], name) for name, value in (image["after"] or {}).items() if value}
        for step in steps(campaign.game).values():
            if step.rolls in written and image["before"] and image["pk"] in keys:
                yield Wait(step.what, ":".join(keys[image["pk"]].split(":")[:2]), "").identity


def _set_deadline(plan: Plan, before: Plan, wait: Wait, hours: int, now: float) -> None:
    """Time is counted from now for a new wait, and for one whose allowance has changed."""
    name = wait.identity
    plan.hours[name] = hours
    moment = before.moments.get(name) if before.hours.get(name) == hours else hours and now + hours * 3600
    if moment and name not in plan.halted:
        plan.moments[name] = moment


def _answer_for_the_absent(seat: Seat, plan: Plan, waits: Sequence[Wait]) -> None:
    for wait in waits:
        if wait.identity in plan.undone or wait.identity in plan.halted:
            continue
        for member in (each for each in seat.members if each.user_id == wait.user_id):
            orders = member.orders.get(str(wait.character_id), {})
            if orders.get(defaults(seat.game)[wait.what].order) and wait.identity not in plan.uncovered:
                plan.at_once[wait.identity] = ORDERS
            elif is_away(member):
                plan.at_once[wait.identity] = AWAY


def _run_or_stop(seat: Seat, pace: Pace, plan: Plan, wait: Wait, every: Sequence[Wait]) -> list[Wait]:
    """Gives the wait that stands for this one, if the GMs need to be told why it is theirs."""
    name, step, fight = wait.identity, steps(seat.game)[wait.what], plan.fights[wait.identity]
    if not pace.runs_itself(int(fight)) or plan.halted.get(name) == "":
        return []
    why = plan.halted.get(name, "")
    if name in plan.undone:
        why = "something in this round was undone"
    elif not step.finishes and plan.unwatched.get(fight, 0) >= MOST_UNWATCHED:
        why = f"{MOST_UNWATCHED} rounds have been fought with nobody here"
    first = [] if why else step.awaits(seat, wait, every)
    if not (why or first):
        plan.at_once[name] = ITSELF
        return []
    plan.hidden.append(name)
    for other in (each for each in first if each.identity not in plan.at_once):
        return [_stopped(wait, f"Or it goes on once {other.name} answers: {other.text}", OR_ANSWERED)]
    return [_stopped(wait, f"It has stopped, because {why}", f":{crc32(why.encode())}")] if why else []


def _stopped(wait: Wait, sentence: str, reason: str) -> Wait:
    """A new reason makes a new wait, of which the GMs hear again."""
    return replace(wait, key=wait.key + reason, text=f"{wait.text}. {sentence}", detail="")


def _handed_over(plan: Plan, waits: Sequence[Wait]) -> list[Wait]:
    """Its players may still answer until a GM does."""
    held = {(wait.what, wait.key) for wait in waits if plan.halted.get(wait.identity) != ""}
    left = {(wait.what, wait.key): wait for wait in waits if (wait.what, wait.key) not in held}
    why = "It is left to you, because its players are away or late"
    return [replace(_stopped(wait, why, ":left"), user_id=None) for wait in left.values()]


def _stuck(wait: Wait, why: str) -> Wait:
    text = f"“{wait.text}” could not be done for them, because {why}. Answer it for them"
    return replace(wait, what="stuck", key=wait.identity, text=text, user_id=None, detail="")


def _store(campaign: Campaign, plan: Plan, stops: Sequence[Wait], shown: set[str], now: float) -> None:
    """A wait that is `shown` only now begins now, so that nobody counts as having seen it."""

    def dated(kept: dict[str, Any]) -> dict[str, Any]:
        return kept | fresh if Wait(**kept).identity in shown else kept

    fresh = {"number": campaign.last_event, "began": now}
    waits = {name: list(map(dated, kept)) for name, kept in (campaign.waits or {}).items()}
    earlier = {Wait(**each).identity: each for each in waits.pop(OWN, ())}
    for stop in stops:
        first = earlier.get(stop.identity, fresh)
        waits.setdefault(OWN, []).append(stop.stored() | {name: first[name] for name in fresh})
    if plan.news:
        waits[OWN] = [*waits.get(OWN, ()), *plan.news]
    moments = [*plan.moments.values(), *[now] * bool(plan.at_once)]
    due_at = datetime.fromtimestamp(min(moments), UTC) if moments else None
    columns = {"deadlines": plan.stored(), "due_at": due_at, "waits": waits or (campaign.waits and {})}
    if changed := {name: value for name, value in columns.items() if value != getattr(campaign, name)}:
        vars(campaign).update(changed)
        update_row(Campaign, campaign.pk, changed)
