"""Deleting an account. Its row stays, emptied, because game rows and their undo images point at it."""

from django.db import models, transaction
from django.db.models import QuerySet

from accounts.actions import make_owner
from accounts.models import User
from adventures.models import Outing
from adventures.narrator.company import depart
from adventures.outings.ending import close
from campaign.engine.perform import lock, perform
from campaign.engine.refusal import Refusal
from campaign.models import Campaign, Membership, Role
from characters.roster.seats import leave
from delvekeep.deletion import anonymise
from plumbing.jobs import runner
from plumbing.models import Job


def owned(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(deleted_at=None, memberships__user=user, memberships__role=Role.OWNER)


def heirs(user: User) -> QuerySet[User]:
    """Those of whom one must take the site over; none unless this is its last owner."""
    others = User.objects.filter(is_active=True).exclude(pk=user.pk).order_by("folded_username")
    return others if user.is_site_owner and not others.filter(is_site_owner=True).exists() else others.none()


def delete_account(user: User, heir: User | None = None) -> None:
    """The job is run here, so that the name has gone when the page says so. The sweep takes up a failure."""
    runner.run(_close_account(user, heir).pk, {anonymise.KIND: anonymise.run})


@transaction.atomic
def _close_account(user: User, heir: User | None) -> Job:
    # Two owners who leave at once must not each count on the other.
    list(User.objects.select_for_update(no_key=True).filter(is_site_owner=True).order_by("pk"))
    campaigns = sorted(Membership.objects.filter(user=user).values_list("campaign", flat=True))
    for campaign_id in campaigns:
        lock(campaign_id)
    if owned(user).exists():
        raise Refusal("Hand over or delete the campaigns that you own first.")
    if heirs(user).exists():
        if not (heir and heirs(user).filter(pk=heir.pk).exists()):
            raise Refusal("Choose who will own this site after you.", "heir")
        make_owner(heir)
    arguments = {"user": user.pk, "name": user.username, "campaigns": campaigns}
    _empty(user)
    seats = Membership.objects.filter(user=user, campaign__deleted_at=None)
    for seat in seats.filter(campaign__narrated=False):
        perform(user, seat.campaign_id, leave, when_archived=True)
    for seat in seats.filter(campaign__narrated=True):
        _leave_run(user, seat.campaign_id)
    _remove_belongings(user)
    return Job.objects.create(kind=anonymise.KIND, title="Deleting an account", arguments=arguments)


def _leave_run(user: User, run_id: int) -> None:
    """An outing's result is fixed before its run goes, and waits for its GM."""
    if not Membership.objects.filter(campaign=run_id).exclude(user=user).exists():
        for outing in Outing.objects.filter(run_id=run_id, ended_at=None):
            close(outing)
    perform(user, run_id, depart)


def _empty(user: User) -> None:
    # No one can sign up under a name with spaces, so this one is free.
    user.username = f"Former member {user.pk}"
    user.email = user.first_name = user.last_name = user.time_zone = ""
    user.is_active = user.is_site_owner = False
    user.last_login = None
    user.set_unusable_password()
    user.save()


def _remove_belongings(user: User) -> None:
    """Whatever would go with the row: seats, private notes, tokens, feeds, jobs and addresses."""
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            relation.field.model._base_manager.filter(**{relation.field.name: user}).delete()
