"""What GMs set and what players leave behind. None of it is the game's state, so it is outside undo."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from typing import TypeVar

from django.utils import timezone

from campaign.access import Seat
from campaign.awaited.waits import Wait
from campaign.deadlines.away import LONGEST_AWAY, away_in_words, day_of, is_away, start_of
from campaign.deadlines.due import found_by_sources, plan_of
from campaign.deadlines.pace import MOST_HOURS, TOPICS, hours_in_words, pace_of
from campaign.deadlines.rules import Orders, by_post, defaults, fight_of
from campaign.engine.context import ActionContext, gm_only, players_only
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, Audience, private
from campaign.models import Campaign

Kept = TypeVar("Kept")
# The settings of older fights are forgotten.
_MOST_FIGHTS = 50


@gm_only
def set_deadline(act: ActionContext, hours: int) -> None:
    pace = pace_of(act.campaign)
    if hours != pace.hours:
        pace.hours = hours
        pace.store(act.campaign)
        _note(act, f"Players have {hours_in_words(hours)} to answer." if hours else "Deadlines are off.")


@gm_only
def let_fights_run(act: ActionContext, on: bool) -> None:
    pace, fights = pace_of(act.campaign), f"{by_post(act.seat.game).fight.capitalize()}s"
    if on != pace.self_running:
        pace.self_running = on
        pace.store(act.campaign)
        _note(act, f"{fights} now run themselves." if on else f"{fights} now wait for the GM.")


@gm_only
def obey_orders(act: ActionContext, on: bool) -> None:
    pace = pace_of(act.campaign)
    if on != pace.orders:
        pace.orders = on
        pace.store(act.campaign)
        obeyed = "Standing orders are obeyed, and nobody waits for a player who is away."
        _note(act, obeyed if on else "Standing orders are off, and the table waits for everyone.")


@gm_only
def pace_fight(act: ActionContext, fight_id: int, runs_itself: bool, hours: int | None) -> None:
    """With no `hours`, it has the campaign's deadline."""
    pace, pk, fight = pace_of(act.campaign), str(fight_id), by_post(act.seat.game).fight
    if runs_itself != pace.runs_itself(fight_id):
        pace.fight_running = dict(_latest(pace.fight_running | {pk: runs_itself}))
        _note(act, f"The {fight} now runs itself." if runs_itself else f"The {fight} now waits for the GM.")
        _try_again(act.campaign, [wait for wait in _in_fight(act.campaign, fight_id) if not wait.user_id])
    if hours != pace.fight_hours.pop(pk, None):
        allowed = pace.hours if hours is None else hours
        given = f"players have {hours_in_words(allowed)} to answer" if allowed else "there is no deadline"
        _note(act, f"In this {fight}, {given}.")
    if hours is not None:
        pace.fight_hours = dict(_latest(pace.fight_hours | {pk: hours}))
    pace.store(act.campaign)


def with_defaults(seat: Seat) -> list[Wait]:
    """The present waits that can have a deadline. One that is no character's is named for its player."""
    hidden = seat.campaign.deadlines.get("hidden", ())
    names = {member.user_id: str(member) for member in seat.members}
    return [
        replace(wait, name=wait.name or names.get(wait.user_id, ""))
        for wait in sorted(found_by_sources(seat.campaign), key=lambda wait: wait.began)
        if wait.user_id and wait.what in defaults(seat.game) and wait.identity not in hidden
    ]


@gm_only
def extend(act: ActionContext, identities: Collection[str], hours: int) -> None:
    """From its deadline, or from now where a wait has none. With 0 hours, the deadline is cancelled."""
    waits = [wait for wait in with_defaults(act.seat) if wait.identity in identities]
    if not waits:
        raise Refusal("That has been answered since.", "waits")
    plan, pace, now = plan_of(act.campaign), pace_of(act.campaign), timezone.now().timestamp()
    for wait in waits:
        name = wait.identity
        moment = max(plan.moments.pop(name, now), now) + hours * 3600
        if moment > now + MOST_HOURS * 3600:
            raise Refusal(f"A deadline can be at most {hours_in_words(MOST_HOURS)} away.", "amount")
        plan.hours[name] = pace.hours_in(fight_of(act.seat.game, wait))
        if hours:
            plan.moments[name] = moment
            plan.halted.pop(name, None)
        given = f"{hours_in_words(hours)} more" if hours else "no deadline"
        _note(act, f"The GM gives {given} for “{wait}”.", private(wait.user_id))
    plan.store(act.campaign)


@players_only
def go_away(act: ActionContext, back_on: date | None) -> None:
    member = act.seat.membership
    today = day_of(member, timezone.now())
    if back_on and not today < back_on <= today + LONGEST_AWAY:
        raise Refusal("Choose a day after today and within a year, or leave it empty.", "back_on")
    member.away, member.away_until = True, start_of(member, back_on) if back_on else None
    member.save(update_fields=["away", "away_until"])
    _note(act, f"{member} is {away_in_words(member)}.", seats=True)


def come_back(act: ActionContext) -> None:
    member = act.seat.membership
    if is_away(member):
        # It ends as one with a date does, so that they are sent what came to wait meanwhile.
        member.away_until = timezone.now()
        member.save(update_fields=["away_until"])
        _note(act, f"{member} is back.", seats=True)


@players_only
def leave_orders(act: ActionContext, character_id: int, orders: Orders, told: str) -> None:
    """The caller has checked that they play the character."""
    member, pk = act.seat.membership, str(character_id)
    if orders != member.orders.pop(pk, {}):
        _note(act, told, private(member.user_id), seats=True)
        waits = found_by_sources(act.campaign)
        _try_again(act.campaign, [wait for wait in waits if wait.character_id == character_id])
    member.orders |= {pk: orders} if orders else {}
    member.save(update_fields=["orders"])


def _in_fight(campaign: Campaign, fight_id: int) -> list[Wait]:
    return [wait for wait in found_by_sources(campaign) if fight_of(campaign.game, wait) == fight_id]


def _try_again(campaign: Campaign, waits: Collection[Wait]) -> None:
    """Whoever flips a switch means it for what is waiting now."""
    plan, names = plan_of(campaign), {wait.identity for wait in waits}
    plan.uncovered = [name for name in plan.uncovered if name not in names]
    for wait in (wait for wait in waits if not wait.user_id):
        plan.undone = [name for name in plan.undone if name != wait.identity]
        plan.unwatched.pop(plan.fights.get(wait.identity, ""), None)
    plan.store(campaign)


def _latest(by_fight: dict[str, Kept]) -> list[tuple[str, Kept]]:
    return sorted(by_fight.items(), key=lambda each: int(each[0]))[-_MOST_FIGHTS:]


def _note(act: ActionContext, text: str, to: Audience = EVERYONE, seats: bool = False) -> None:
    act.outside_undo(*TOPICS, *["members"] * seats)
    act.say("setting", text, to=to)
