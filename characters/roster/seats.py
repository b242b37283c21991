"""Giving up a seat, or being moved from it, with the loans that go with it."""

from campaign.engine.context import ActionContext
from campaign.members import actions as members
from campaign.models import Membership, Role
from characters.lines import tell
from characters.models import Character
from plumbing.prepared import update_row


def change_role(act: ActionContext, member: Membership, role: str) -> None:
    members.change_role(act, member, role)
    if role == Role.SPECTATOR:
        _end_loans(act, member)


def remove(act: ActionContext, member: Membership, revoke_links: bool = True) -> None:
    members.remove(act, member, revoke_links)
    _end_loans(act, member)


def leave(act: ActionContext) -> None:
    members.leave(act)
    _end_loans(act, act.seat.membership)


def _end_loans(act: ActionContext, borrower: Membership) -> None:
    """A change of seat cannot be undone, so this is written past the record that undo keeps."""
    for character in Character.objects.filter(campaign=act.campaign, borrower=borrower.user_id):
        with act.recorder.write():
            update_row(Character, character.pk, {"borrower_id": None})
        act.outside_undo("characters")
        tell(act, character, "character", f"{character} is no longer on loan.")
