from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign import access
from campaign.engine.context import ActionContext, owner_only
from campaign.engine.perform import lock, perform
from campaign.engine.refusal import Refusal
from campaign.log.lines import EVERYONE, GMS, Audience, private
from campaign.models import Invitation, Membership, Role

SEAT_NAMES = {"owner": "the owner", "gm": "a GM", "player": "a player", "spectator": "a spectator"}


def invite(act: ActionContext, role: str, days: int) -> Invitation:
    _check_role(act, role)
    _note(act, f"The GM makes a link that seats its holder as {SEAT_NAMES[role]}.", GMS)
    return act.campaign.invitations.create(role=role, expires_at=timezone.now() + timedelta(days=days))


def revoke(act: ActionContext, invitation: Invitation) -> None:
    invitation.revoked = True
    invitation.save(update_fields=["revoked"])
    _note(act, f"The GM revokes a link for {SEAT_NAMES[invitation.role]}.", GMS)


@transaction.atomic
def join(user: User, invitation: Invitation) -> None:
    """Take the invitation's seat. Someone who already has a seat keeps it."""
    lock(invitation.campaign_id)
    role = access.one(access.open_invitations(), pk=invitation.pk).role
    _, new = Membership.objects.get_or_create(
        campaign=invitation.campaign, user=user, defaults={"role": role}
    )
    if new:
        text = f"{user.username} joins as {SEAT_NAMES[role]}."
        perform(user, invitation.campaign_id, lambda act: _note(act, text))


def outranks(invitation: Invitation, member: Membership) -> bool:
    return Role.values.index(invitation.role) < Role.values.index(member.role)


def ask_for_seat(act: ActionContext, invitation: Invitation) -> None:
    """A link changes no seat, or whoever a GM had moved to a lesser one could move back."""
    text = f"{act.seat.user.username} has an invitation to be {SEAT_NAMES[invitation.role]}"
    _note(
        act, f"{text}, and asks for that seat. A GM changes seats under Players.", private(act.seat.user.pk)
    )


def change_role(act: ActionContext, member: Membership, role: str) -> None:
    _check_role(act, role)
    if member.role != role:
        _reseat(member, role)
        _note(act, f"{member} is now {SEAT_NAMES[role]}.")


def remove(act: ActionContext, member: Membership, revoke_links: bool = True) -> None:
    _note(act, f"{member} was removed from the campaign. Their characters stay.")
    member.delete()
    if revoke_links:
        for invitation in access.invitations(act.seat):
            revoke(act, invitation)


def leave(act: ActionContext) -> None:
    if act.seat.is_owner:
        raise Refusal("Hand the campaign over to someone else first, or delete it in Settings.")
    _note(act, f"{act.seat.user.username} leaves the campaign. Their characters stay.")
    Membership.objects.filter(pk=act.seat.membership.pk).delete()


@owner_only
def hand_over(act: ActionContext, heir: Membership) -> None:
    if heir.role == Role.OWNER:
        raise Refusal("You already own this campaign.")
    _reseat(act.seat.membership, Role.GM)
    _reseat(heir, Role.OWNER)
    _note(act, f"{heir} now owns the campaign. {act.seat.user.username} stays as a GM.")


def _check_role(act: ActionContext, role: str) -> None:
    if role not in access.roles_to_give(act.seat):
        raise Refusal("Only the campaign's owner can give that seat.", "role")


def _reseat(member: Membership, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])


def _note(act: ActionContext, text: str, to: Audience = EVERYONE) -> None:
    act.outside_undo("members")
    act.say("members", text, to=to)
