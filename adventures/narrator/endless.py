"""Floor plans that are stocked for whoever sets off into them, and going deeper."""

import secrets
from dataclasses import replace
from functools import partial
from typing import Any

from django.db import transaction

from accounts.models import User
from adventures.adventuring import adventuring
from adventures.loading import load, stored_pace
from adventures.models import Solo
from adventures.narrator import party, shelf
from adventures.narrator.solos import NARRATOR, heroes, solo_of
from adventures.narrator.starting import begin, create_solo, must_be_ready
from adventures.prepare.actions import add_adventure, rewrite
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.engine.slow_queue import in_turn
from campaign.engine.unlocked import unlocked
from campaign.models import Campaign, Membership, Role
from characters.models import Character
from rules.adventures.generator import draw_dungeon
from rules.adventures.stocking.narrated import stock_for_narrator
from rules.adventures.values import Adventure

# A Solo's `source` is PLAN for a One Page Dungeon file, or ENDLESS with its depth and the run before it.
ENDLESS, PLAN = "endless", "plan"
FEWEST_ROOMS, MOST_ROOMS = 8, 16
_SEEDS = 10**9


def depth_of(solo: Solo) -> int:
    """0 if it is not Endless."""
    kind, _, rest = solo.source.partition(" ")
    return int(rest.partition(" ")[0]) if kind == ENDLESS else 0


def drawn(depth: int, seed: int | None = None) -> Adventure:
    plan = draw_dungeon(
        min(FEWEST_ROOMS + depth - 1, MOST_ROOMS), secrets.randbelow(_SEEDS) if seed is None else seed
    )
    return replace(plan, intro=f"This is dungeon {depth:,} of your descent." * (depth > 1))


def create_endless(player: User, game: str, seed: int | None = None, may_turn_back: bool = False) -> Campaign:
    with in_turn(("user", player.pk)):
        plan = drawn(1, seed)
    return create_solo(player, game, plan, source=f"{ENDLESS} 1", may_turn_back=may_turn_back)


def set_off(act: ActionContext, seed: int | None = None) -> None:
    """As `begin`, but a bare plan is stocked first. That is slow, so hold no transaction round it."""
    solo = must_be_ready(act.seat)
    if solo.source == PLAN or depth_of(solo):
        row = solo.adventure
        stocked = _stocked(act, load(row), seed)
        with act.as_agent(NARRATOR):
            row.pace = stored_pace(stocked.pace)
            rewrite(act, row, stocked, "The narrator stocks the dungeon.")
    begin(act)


def set_off_endless(act: ActionContext) -> None:
    """In place of the adventure that the party gathered for."""
    solo = must_be_ready(act.seat)
    if solo.purpose != Solo.Purpose.ALONE:
        raise Refusal("That is only for a run from Play alone.")
    stocked = _stocked(act, unlocked(ENDLESS, lambda: drawn(1)), None)
    with act.as_agent(NARRATOR):
        solo.adventure, solo.source = add_adventure(act, stocked), f"{ENDLESS} 1"
        solo.save()
    act.campaign.name = stocked.title
    act.campaign.save(update_fields=["name"])
    begin(act)


def _stocked(act: ActionContext, plan: Adventure, seed: int | None) -> Adventure:
    seat = act.seat
    who = [each for each in heroes(seat) if not seat.game.plight(seat, each)]

    def work() -> Adventure:
        chosen = secrets.randbelow(_SEEDS) if seed is None else seed
        return stock_for_narrator(plan, adventuring(seat).stocking.narrated_stores(seat, who, chosen), chosen)

    return unlocked((PLAN, *(each.pk for each in who)), work)


def deeper_run(seat: Seat, solo: Solo) -> Solo | None:
    """The one that this person's party has gone on to."""
    return shelf.runs_of(seat.user).filter(source=_source_after(solo)).first()


def go_deeper(seat: Seat) -> Campaign:
    """For all who played, with the survivors. Whoever asks after the first is given the same run."""
    solo = solo_of(seat)
    seated = {each.user_id: each.user for each in seat.members}
    living = [each for each in heroes(seat) if each.controller_id in seated]
    if not (solo.ending and solo.purpose == Solo.Purpose.ALONE and living):
        raise Refusal("Only the survivors of a finished run can go deeper.")
    with in_turn(("deeper", solo.pk)):
        if known := deeper_run(seat, solo):
            return known.campaign
        shelf.must_have_room(seat.user)
        campaign = _regathered(
            seat, solo, drawn(depth_of(solo) + 1), [(seated[it.controller_id or 0], it) for it in living]
        )
        perform(seat.user, campaign.pk, set_off)
    return campaign


@transaction.atomic
def _regathered(seat: Seat, solo: Solo, plan: Adventure, living: list[tuple[User, Character]]) -> Campaign:
    kept: dict[str, Any] = {
        "by_vote": solo.by_vote,
        "may_turn_back": solo.may_turn_back,
        "source": _source_after(solo),
    }
    campaign = create_solo(seat.user, seat.game.key, plan, **kept)
    friends = (each.user for each in seat.members if each != seat.membership)
    Membership.objects.bulk_create(Membership(campaign=campaign, user=it, role=Role.PLAYER) for it in friends)
    for player, survivor in living:
        perform(player, campaign.pk, partial(party.bring, original=survivor))
    return campaign


def _source_after(solo: Solo) -> str:
    return f"{ENDLESS} {depth_of(solo) + 1} {solo.campaign_id}"
