"""Deleting a run for good."""

from accounts.models import User
from adventures.models import Solo
from campaign.models import Campaign
from campaign.models.people import ERASING

MOST_KEPT = 5


def discard(campaign_id: int) -> None:
    """It is gone for everyone at once, and the next purge erases its rows. No undo brings it back.

    The caller decides who may. It does nothing to a campaign that has a GM.
    """
    Campaign.objects.filter(pk=campaign_id, narrated=True).update(deleted_at=ERASING)


def keep_latest(user: User, purpose: Solo.Purpose) -> None:
    """Of someone's trials or practice fights, all but the latest few go."""
    runs = Solo.objects.filter(leader=user, purpose=purpose, campaign__deleted_at=None)
    for campaign_id in runs.order_by("-campaign_id").values_list("campaign_id", flat=True)[MOST_KEPT:]:
        discard(campaign_id)
