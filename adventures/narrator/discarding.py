"""Deleting a run for good."""

from campaign.models import Campaign
from campaign.models.people import ERASING


def discard(campaign_id: int) -> None:
    """It is gone for everyone at once, and the next purge erases its rows. No undo brings it back.

    The caller decides who may. It does nothing to a campaign that has a GM.
    """
    Campaign.objects.filter(pk=campaign_id, narrated=True).update(deleted_at=ERASING)
