"""A campaign while it is imported. It has no members and counts as deleted, so nobody can reach it.

It is always a few minutes short of being purged, and each write puts that off. So the purge erases
whatever a killed import leaves.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from accounts.models import User
from campaign import pictures
from campaign.models import Campaign, Membership, Role
from campaign.models.people import ERASING, KEPT_AFTER_DELETION, new_stamp
from delvekeep.archive.container import BadArchive
from delvekeep.archive.tables import Row
from delvekeep.deletion.purge_campaign import purge
from plumbing import batches

GRACE = timedelta(minutes=10)


class Abandoned(Exception):
    """The import stood still for so long that its rows were erased."""


def begin(head: Row) -> Campaign:
    return Campaign.objects.create(**head, undo_floor=head["last_event"], deleted_at=_nearly_due())


def renew(campaign: Campaign) -> None:
    if not Campaign.objects.filter(pk=campaign.pk, deleted_at__gt=ERASING).update(deleted_at=_nearly_due()):
        raise Abandoned("The import stood still for too long. Nothing was imported.")


@contextmanager
def turn(campaign: Campaign) -> Iterator[None]:
    with batches.turn():
        renew(campaign)
        yield


@transaction.atomic
def publish(campaign: Campaign, owner: User) -> None:
    renew(campaign)
    if not User.objects.select_for_update(no_key=True).filter(pk=owner.pk, is_active=True):
        raise BadArchive("The account that was to own the campaign has been deleted.")
    campaign.deleted_at, campaign.stamp = None, new_stamp()
    campaign.noticed_through = campaign.last_event
    campaign.save(update_fields=["deleted_at", "stamp", "noticed_through"])
    Membership.objects.create(campaign=campaign, user=owner, role=Role.OWNER)


def discard(campaign_id: int) -> None:
    """Leaves a campaign alone once it is published."""
    purge(campaign_id, Campaign.objects.filter(deleted_at__lte=_nearly_due()))
    if not Campaign.objects.filter(pk=campaign_id).exists():
        pictures.remove_all(campaign_id)


def _nearly_due() -> datetime:
    return timezone.now() - KEPT_AFTER_DELETION + GRACE
