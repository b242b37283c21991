"""Making a run, and setting off."""

from collections.abc import Callable

from django.db import transaction

from accounts.models import User
from adventures.models import Adventure, Solo
from adventures.narrator.narrate import arrive
from adventures.narrator.solos import NARRATOR, heroes, is_called_off, must_lead, solo_of, the_delve
from adventures.play import runs
from adventures.prepare.actions import add_adventure
from campaign.access import Seat
from campaign.actions import create_narrated
from campaign.engine.context import ActionContext, players_only
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.models import Campaign
from parties.access import parties
from rules.adventures import values


@transaction.atomic
def create_solo(
    player: User,
    game: str,
    adventure: values.Adventure,
    then: Callable[[ActionContext], object] = lambda act: None,
    furnish: Callable[[ActionContext], Adventure] | None = None,
    **columns: object,
) -> Campaign:
    """`columns` are the Solo's. `then` is the player's first action, such as to roll a character and begin.

    `furnish` adds the adventure in the narrator's seat, if it needs more than its text.
    All of it is one transaction, so do any slow work beforehand.
    """
    campaign = create_narrated(player, adventure.title, game)

    def prepare(act: ActionContext) -> None:
        with act.as_agent(NARRATOR):
            row = furnish(act) if furnish else add_adventure(act, adventure)
            Solo(adventure=row, leader=player, **columns).save()

    perform(player, campaign.pk, prepare)
    perform(player, campaign.pk, then)
    return campaign


def must_be_ready(seat: Seat) -> Solo:
    solo = solo_of(seat)
    must_lead(seat, solo)
    if solo.stage != Solo.Stage.GATHERING:
        raise Refusal("This adventure has begun already.")
    if is_called_off(solo):
        raise Refusal("This outing has been called off.")
    if not any(not seat.game.plight(seat, each) for each in heroes(seat)):
        raise Refusal("It takes at least one character who is fit to go.")
    return solo


@players_only
def begin(act: ActionContext, at: int = 0) -> None:
    """At the start, or else at the place numbered `at`."""
    solo = must_be_ready(act.seat)
    with act.as_agent(NARRATOR):
        runs.enter(act, Adventure.objects.get(pk=solo.adventure_id), parties(act.seat)[0], at)
        solo.stage, solo.turn, solo.floor = Solo.Stage.WAY.value, act.event.number, act.event.number
        arrive(act, solo, the_delve(act.seat).place)
        solo.save()
