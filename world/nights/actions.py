"""Planning game nights, and starting and ending them. None of it is game state, so none is undone."""

import uuid
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from django.urls import reverse
from django.utils import timezone

from campaign.access import Seat, events
from campaign.awaited.outcomes import tell
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, Audience
from campaign.models import Role
from world.journal.actions import draft_for
from world.models import CalendarFeed, Night, NightAnswer
from world.nights.access import nights, under_way
from world.nights.times import moment, written

MOST_HOURS = 99


@gm_only
def propose(
    act: ActionContext, title: str, dates: Sequence[datetime], zone: str, weeks: int = 1, hours: int = 4
) -> list[Night]:
    """`dates` are wall times in `zone`. Weeks are added on the wall, so the hour outlasts a clock change."""
    made = []
    for week in range(weeks):
        shared = {"title": title, "zone": zone, "planned_hours": hours, "proposal": uuid.uuid4()}
        for date in sorted(set(dates)):
            starts_at = moment(date + timedelta(weeks=week), zone, "weeks" if week else "")
            made.append(Night.objects.create(campaign=act.campaign, starts_at=starts_at, **shared))
    more = f", among {len(made)} dates" if len(made) > 1 else ""
    _note(act, f"The GM proposes {_named(made[0])}{more}.")
    return made


def answer(act: ActionContext, night: Night, reply: str) -> None:
    _must_be_open(night)
    member = act.seat.membership
    if not NightAnswer.objects.filter(night=night, member=member, reply=reply).exists():
        NightAnswer.objects.update_or_create(night=night, member=member, defaults={"reply": reply})
        # The Event refreshes open schedules, which show the answer. No log needs it.
        _note(act, f"{act.seat.user.username} answers {reply} to {_named(night)}.", to=Audience())


def rivals(seat: Seat, night: Night) -> list[Night]:
    """The dates still on offer that were proposed as alternatives to this one."""
    others = nights(seat).exclude(pk=night.pk)
    return list(others.filter(proposal=night.proposal, state=Night.State.PROPOSED))


@gm_only
def fix(act: ActionContext, night: Night, drop_rivals: bool = True) -> None:
    _must_be_open(night)
    night.state = Night.State.FIXED
    _revise(night)
    _announce(act, f"It is settled: {_named(night)}.")
    for rival in rivals(act.seat, night) if drop_rivals else []:
        cancel(act, rival)


@gm_only
def move(act: ActionContext, night: Night, title: str, date: datetime, zone: str, hours: int) -> None:
    _must_be_open(night)
    starts_at = moment(date, zone, "date")
    moved = starts_at != night.starts_at
    night.title, night.starts_at, night.zone, night.planned_hours = title, starts_at, zone, hours
    _revise(night)
    if moved:
        night.answers.all().delete()
        _announce(act, f"Moved: {_named(night)}. Please answer again.")
    else:
        _note(act, f"The GM changes {_named(night)}.")


@gm_only
def cancel(act: ActionContext, night: Night) -> None:
    _must_be_open(night)
    say = _announce if night.state == Night.State.FIXED else _note
    night.state = Night.State.CANCELLED
    _revise(night)
    say(act, f"Called off {_named(night)}.")


@gm_only
def start(act: ActionContext, night: Night | None = None, title: str = "Game night") -> Night:
    """Without a `night`, an unplanned one starts. Starting a proposed date settles it, as `fix` does."""
    if running := under_way(act.seat):
        raise Refusal(f"“{running}” is still under way. End it first.")
    now, zone = timezone.now(), act.seat.user.time_zone or "UTC"
    night = night or Night(campaign=act.campaign, title=title, starts_at=now, zone=zone)
    _must_be_open(night)
    passed_over = rivals(act.seat, night) if night.pk and night.state == Night.State.PROPOSED else []
    night.state, night.started_at, night.first_event = Night.State.FIXED, now, act.event.number
    _revise(night)
    night.attended.set([member.user_id for member in act.seat.members if member.online])
    _note(act, f"“{night}” begins.")
    for rival in passed_over:
        cancel(act, rival)
    return night


def present(seat: Seat, night: Night) -> list[int]:
    """The users who have been online, or have acted, since the night started."""
    assert night.started_at is not None, "Only a night that has started has attendance"
    acted = events(seat).filter(number__gte=night.first_event).values_list("actor", flat=True)
    came = {seat.user.pk, *acted.distinct(), *night.attended.values_list("pk", flat=True)}
    return [
        member.user_id
        for member in seat.members
        if member.user_id in came or (member.seen_at and member.seen_at >= night.started_at)
    ]


def hours_so_far(night: Night) -> Decimal:
    """To the nearest quarter."""
    assert night.started_at is not None, "Only a night that has started has hours"
    quarters = round((timezone.now() - night.started_at) / timedelta(minutes=15))
    return min(Decimal(quarters) / 4, Decimal(MOST_HOURS))


@gm_only
def end(act: ActionContext, night: Night, hours: Decimal, attended: Iterable[int]) -> None:
    if not night.under_way:
        raise Refusal(f"“{night}” is not under way.")
    night.ended_at, night.last_event = timezone.now(), act.event.number
    _note(act, f"“{night}” ends: {_record(night, hours, attended)}.")
    draft_for(act, night)


@gm_only
def correct(act: ActionContext, night: Night, title: str, hours: Decimal, attended: Iterable[int]) -> None:
    if night.ended_at is None:
        raise Refusal(f"“{night}” has not ended, so it has no record to correct.")
    night.title = title
    _note(act, f"The GM corrects “{night}”: {_record(night, hours, attended)}.")


def revoke_feed(act: ActionContext) -> None:
    CalendarFeed.objects.filter(member=act.seat.membership).delete()


def renew_feed(act: ActionContext) -> CalendarFeed:
    revoke_feed(act)
    return CalendarFeed.objects.create(campaign=act.campaign, member=act.seat.membership)


def _record(night: Night, hours: Decimal, attended: Iterable[int]) -> str:
    night.hours = hours
    _revise(night)
    night.attended.set(attended)
    names = ", ".join(sorted(user.username for user in night.attended.all())) or "nobody"
    return f"{night.hours_played} hour{'' if hours == 1 else 's'}, with {names}"


def _must_be_open(night: Night) -> None:
    if night.state == Night.State.CANCELLED:
        raise Refusal(f"“{night}” has been called off.")
    if night.started_at:
        raise Refusal(f"“{night}” has already started.")


def _revise(night: Night) -> None:
    night.sequence += 1
    night.changed_at = timezone.now()
    night.save()


def _named(night: Night) -> str:
    return f"“{night}” on {written(night.starts_at, night.zone)}"


def _announce(act: ActionContext, text: str) -> None:
    _note(act, text)
    playing = (member.user_id for member in act.seat.members if member.role != Role.SPECTATOR)
    tell(act, "night", text, playing, url=reverse("nights", args=[act.campaign.pk]))


def _note(act: ActionContext, text: str, to: Audience = EVERYONE) -> None:
    act.outside_undo("nights")
    act.say("night", text, to=to)
