from functools import partial

from django.db import transaction
from django.utils import timezone

from campaign import pictures
from campaign.block import lock
from campaign.models import Campaign
from campaign.models.people import KEPT_AFTER_DELETION
from campaign.recording import recording


def purge_deleted_campaigns() -> None:
    due = Campaign.objects.filter(deleted_at__lte=timezone.now() - KEPT_AFTER_DELETION)
    for campaign_id in due.values_list("pk", flat=True):
        with transaction.atomic(), recording(campaign_id) as recorder, recorder.write():
            lock(campaign_id)
            if due.filter(pk=campaign_id).delete()[0]:
                transaction.on_commit(partial(pictures.remove_all, campaign_id))
