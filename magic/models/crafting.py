from django.db import models

from campaign.models import OrderedRow, subject
from characters.models import Character


class CraftingJob(OrderedRow):
    """Something being made. Once it has an `outcome`, it stays as news until its player has seen it."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="crafting_jobs")
    label = models.CharField(max_length=200)
    # The columns of the item to deliver, and of the owned one that is being enhanced into it.
    makes = models.JSONField()
    takes = models.JSONField(default=dict)
    materials = models.BigIntegerField()
    started = models.BigIntegerField()
    due = models.BigIntegerField()
    outcome = models.CharField(max_length=10, blank=True, choices=[("made", "Made"), ("failed", "Failed")])

    def __str__(self) -> str:
        return self.label

    def undo_scopes(self) -> set[str]:
        return {subject(Character, self.character_id)}
