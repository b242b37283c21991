"""Leaving home. Each of these holds the home campaign's lock, and then the run's, in one transaction."""

from collections.abc import Sequence

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts.models import User
from adventures.models import Adventure, Outing, Solo, Traveller, Verdict
from adventures.narrator import company
from adventures.narrator.copying import create_solo_of, traced_copy
from adventures.narrator.discarding import discard
from adventures.narrator.likeness import likeness_of
from adventures.narrator.solos import MOST_IN_PARTY, leads, solo_of
from adventures.narrator.starting import begin
from adventures.outings import access
from campaign.access import Seat, seat_at
from campaign.engine.context import ActionContext
from campaign.engine.perform import lock, perform
from campaign.engine.refusal import Refusal
from campaign.models import Membership, Role
from characters.models import Character
from rules.names import listed


@transaction.atomic
def set_out(user: User, home_id: int, offer_id: int, ids: Sequence[int], gather: bool = False) -> Outing:
    """If they `gather`, the run waits for friends."""
    seat = _locked(user, home_id)
    offer = access.offer(seat, offer_id)
    party, row = _party(seat, offer.adventure_id, ids), Adventure.objects.get(pk=offer.adventure_id)
    run = create_solo_of(
        user, row, purpose=Solo.Purpose.OUTING.value, may_turn_back=offer.may_turn_back, by_vote=gather
    )
    outing = Outing.objects.create(
        campaign=seat.campaign,
        run_id=run.pk,
        adventure_id=row.pk,
        title=row.title,
        needs_approval=offer.needs_approval,
    )
    _take_along(seat, outing, party)
    if not gather:
        perform(user, run.pk, begin)
    return outing


@transaction.atomic
def come_along(user: User, home_id: int, outing_id: int, ids: Sequence[int]) -> Outing:
    seat = _locked(user, home_id)
    outing = access.outing(seat, outing_id)
    lock(outing.run_id)
    if not is_gathering(outing):
        raise Refusal("That party has set off, or is not going after all.")
    party = _party(seat, outing.adventure_id, ids, len(outing.travellers.all()))
    Membership.objects.get_or_create(campaign_id=outing.run_id, user=user, defaults={"role": Role.PLAYER})
    _take_along(seat, outing, party)
    return outing


@transaction.atomic
def call_off(user: User, home_id: int, outing_id: int) -> None:
    """Before it sets off. Its leader calls off the whole, and a friend withdraws their own characters."""
    outing = access.outing(_locked(user, home_id), outing_id)
    if not (own := [each for each in outing.travellers.all() if each.player_id == user.pk]):
        raise PermissionDenied("Only someone who is going can call it off.")
    lock(outing.run_id)
    if not is_gathering(outing):
        raise Refusal("That party has set off, or is not going after all.")
    there = seat_at(user, outing.run_id)
    if leads(there, solo_of(there)):
        perform(user, home_id, lambda act: _cancel(act, outing))
        if not there.members[1:]:
            discard(outing.run_id)
    else:
        perform(user, outing.run_id, company.withdraw)
        perform(user, home_id, lambda act: _stay_at_home(act, outing, own))


def _cancel(act: ActionContext, outing: Outing) -> None:
    """Nothing has been seen, so it does not count."""
    kind = Verdict.Kind.CANCELLED.value
    Verdict(outing_id=outing.pk, kind=kind, counts=False, event_number=act.event.number).save()
    # No undo brings the run back, so the player is offered none.
    act.event.by_gm = True
    act.event.topics.append("characters")
    act.say("outing", f"The outing to “{outing}” is called off.")


def _stay_at_home(act: ActionContext, outing: Outing, own: list[Traveller]) -> None:
    Traveller.objects.filter(pk__in=[each.pk for each in own]).delete()
    act.outside_undo("adventures", "characters")
    act.say("outing", f"{listed(own)} will not go on “{outing}” after all.", *(it.character_id for it in own))


def is_gathering(outing: Outing) -> bool:
    runs = Solo.objects.filter(campaign=outing.run_id, campaign__deleted_at=None, stage=Solo.Stage.GATHERING)
    return not outing.ended_at and not access.verdict_on(outing) and runs.exists()


def _locked(user: User, home_id: int) -> Seat:
    lock(home_id)
    seat = seat_at(user, home_id)
    seat.must_play()
    if seat.campaign.archived:
        raise Refusal("This campaign is archived. Its owner can reopen it in Settings.")
    return seat


def _party(seat: Seat, adventure_id: int, ids: Sequence[int], going: int = 0) -> list[Character]:
    found = [each for each in access.candidates(seat, adventure_id) if each.character.pk in ids]
    if not found or len(found) < len(set(ids)):
        raise Refusal("Choose one or more of your own living characters.", "who")
    for each in found:
        if each.why_not:
            raise Refusal(f"{each.character} {each.why_not}.", "who")
    if going + len(found) > MOST_IN_PARTY:
        raise Refusal(f"Up to {MOST_IN_PARTY} characters go on one outing.", "who")
    return [each.character for each in found]


def _take_along(seat: Seat, outing: Outing, party: list[Character]) -> None:
    def arrive(act: ActionContext) -> None:
        # As if by a GM, so that its player cannot undo it.
        act.event.by_gm = True
        act.event.topics.append("members")
        for character in party:
            copy = traced_copy(act, character)
            Traveller.objects.create(
                campaign_id=outing.campaign_id,
                outing=outing,
                character_id=character.pk,
                copy_id=copy.character.pk,
                player_id=seat.user.pk,
                name=character.name,
                start=likeness_of(copy.character),
                effects=copy.effects,
            )

    def leave(act: ActionContext) -> None:
        act.outside_undo("adventures", "characters")
        text = f"{listed(party)} {'set' if party[1:] else 'sets'} out on “{outing}”."
        act.say("outing", text, *party, data={"outing": outing.pk})

    perform(seat.user, outing.run_id, arrive)
    perform(seat.user, outing.campaign_id, leave)
