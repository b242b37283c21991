"""Who plays in a run: inviting, leading, and going. Seats are outside undo, so turning back leaves them."""

from datetime import timedelta

from django.db.models import Model, QuerySet
from django.utils import timezone

from adventures.models import Outing, Solo
from adventures.narrator.choices import can_turn_back
from adventures.narrator.discarding import discard
from adventures.narrator.solos import (
    QUIET_MINUTES,
    heroes,
    is_called_off,
    is_quiet,
    must_lead,
    solo_of,
    voters,
)
from campaign.access import Seat, open_invitations, seated
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.live.memo import shared
from campaign.models import Invitation, Membership, Role
from characters.models import Character, Standing
from plumbing.prepared import update_row

LINK_DAYS = 30


def host(seat: Seat, solo: Solo) -> Membership:
    """The leader, even if their characters have died and another picks the way."""
    return next((it for it in seat.members if it.user_id == solo.leader_id), None) or voters(seat, solo)[0]


def must_host(seat: Seat) -> Solo:
    solo = solo_of(seat)
    if solo.purpose != Solo.Purpose.ALONE:
        raise Refusal("That is only for a run from Play alone.")
    if (leader := host(seat, solo)).user_id != seat.user.pk:
        raise Refusal(f"That is for {leader} to do, who leads.")
    return solo


def link_of(seat: Seat) -> Invitation | None:
    """Every choice asks, and few runs ever have one, so the quick question comes first."""

    def find() -> Invitation | None:
        return open_invitations().filter(campaign=seat.campaign).first() if _links(seat) else None

    return shared(seat, Invitation, find)


@seated
def _links(seat: Seat) -> QuerySet[Invitation, tuple[int]]:
    return Invitation.objects.filter(campaign=seat.campaign, revoked=False).values_list("pk")


def is_sociable(seat: Seat) -> bool:
    """Whether its page needs the chat. A friend may follow an open link at any moment."""
    return bool(seat.members[1:] or link_of(seat))


def invite(act: ActionContext) -> None:
    if must_host(act.seat).ending:
        raise Refusal("This adventure is over.")
    if not link_of(act.seat):
        ends = timezone.now() + timedelta(days=LINK_DAYS)
        act.campaign.invitations.create(role=Role.PLAYER, expires_at=ends)
        _note(act, f"{act.seat.membership} makes a link with which friends can join.")


def close_link(act: ActionContext) -> None:
    must_host(act.seat)
    if act.campaign.invitations.filter(revoked=False).update(revoked=True):
        _note(act, "The link for friends no longer works.")


def decide_by(act: ActionContext, vote: bool) -> None:
    """On an outing it is settled before setting off, while a friend can still withdraw."""
    solo = solo_of(act.seat)
    if solo.purpose != Solo.Purpose.OUTING:
        must_host(act.seat)
    elif solo.stage == Solo.Stage.GATHERING:
        must_lead(act.seat, solo)
    else:
        raise Refusal("That can be chosen only before setting off.")
    if solo.by_vote != vote:
        _set(act, solo, by_vote=vote)
        _note(act, "A vote picks the way." if vote else "The leader picks the way.")


def allow_turning_back(act: ActionContext, allowed: bool) -> None:
    solo = must_host(act.seat)
    if solo.stage != Solo.Stage.GATHERING:
        raise Refusal("That can be chosen only before setting off.")
    if solo.may_turn_back != allowed:
        _set(act, solo, may_turn_back=allowed)
        _note(act, "The party may turn back." if allowed else "The dice stand: there is no turning back.")


def hand_over(act: ActionContext, heir: Membership) -> None:
    if (solo := must_host(act.seat)).leader_id != heir.user_id:
        _lead(act, solo, heir)


def quiet_leader(seat: Seat, solo: Solo) -> Membership | None:
    """The leader, if this person may take the lead from them. An outing's ending may yet need accepting."""
    if not seat.members[1:] or (solo.ending and not can_turn_back(solo)):
        return None
    leader, *others = voters(seat, solo)
    return leader if seat.membership in others and is_quiet(seat, leader) else None


def take_lead(act: ActionContext) -> None:
    solo = solo_of(act.seat)
    if not (leader := quiet_leader(act.seat, solo)):
        raise Refusal(f"You can take the lead once the leader has been away for {QUIET_MINUTES} minutes.")
    _note(act, f"{act.seat.membership} takes the lead, since {leader} is away.")
    _set(act, solo, leader_id=act.seat.user.pk)


def remove(act: ActionContext, member: Membership) -> None:
    """The link is closed, or they could come straight back."""
    solo = must_host(act.seat)
    if member.user_id == act.seat.user.pk:
        raise Refusal("To go yourself, press Leave.")
    _note(act, f"{member} is removed from the run.")
    close_link(act)
    _unseat(act, solo, member, act.seat.membership)


def may_leave(solo: Solo) -> bool:
    """An outing is kept for its campaign, unless that is purged or the party never set off."""
    if solo.purpose != Solo.Purpose.OUTING:
        return True
    return is_called_off(solo) or not Outing.objects.filter(run_id=solo.campaign_id).exists()


def withdraw(act: ActionContext) -> None:
    """From an outing that has not set off, with their characters."""
    for character in Character.objects.filter(campaign=act.campaign, player=act.seat.user):
        _set(act, character, standing=Standing.BENCHED.value, dismissed=True)
    depart(act)


def leave(act: ActionContext) -> None:
    if not may_leave(solo_of(act.seat)):
        raise Refusal("An outing belongs to its campaign, so it cannot be deleted here.")
    depart(act)


def depart(act: ActionContext) -> None:
    """The last to go deletes the run."""
    seat, solo = act.seat, solo_of(act.seat)
    staying = [
        each for each in [host(seat, solo), *voters(seat, solo), *seat.members] if each != seat.membership
    ]
    if not staying:
        discard(act.campaign.pk)
        return
    _note(act, f"{seat.membership} leaves the run.")
    if staying[0].user_id != solo.leader_id:
        _lead(act, solo, staying[0])
    _unseat(act, solo, seat.membership, staying[0])


def lent_by(seat: Seat) -> list[Character]:
    """Of someone who went, and has come back."""
    return [each for each in heroes(seat) if each.player_id == seat.user.pk and each.borrower_id]


def take_back(act: ActionContext) -> None:
    for character in lent_by(act.seat):
        _set(act, character, borrower_id=None)
        _note(act, f"{act.seat.membership} plays {character} again.")


def _unseat(act: ActionContext, solo: Solo, member: Membership, heir: Membership) -> None:
    """Their characters stay theirs, on loan, so that coming back is no way to replace the dead."""
    for character in Character.objects.filter(campaign=act.campaign, dismissed=False):
        if character.controller_id != member.user_id or solo.ending:
            continue
        if solo.stage == Solo.Stage.GATHERING:
            _set(act, character, standing=Standing.BENCHED.value)
        else:
            _set(act, character, borrower_id=None if character.player_id == heir.user_id else heir.user_id)
            if not (character.dead or character.is_creature):
                _note(act, f"{heir} plays {character} now.")
    Membership.objects.filter(pk=member.pk).delete()


def _lead(act: ActionContext, solo: Solo, heir: Membership) -> None:
    _set(act, solo, leader_id=heir.user_id)
    _note(act, f"{heir} leads now.")


def _set(act: ActionContext, row: Model, **columns: object) -> None:
    with act.recorder.write():
        update_row(type(row), row.pk, columns)
    act.outside_undo("adventures", "characters")


def _note(act: ActionContext, text: str) -> None:
    act.outside_undo("members")
    act.say("members", text)
