from django.conf import settings
from django.db import models

from campaign.models import Campaign


class PrivateNote(models.Model):
    """One person's notes on one character. Not a game row, so neither the log nor undo ever holds it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # No foreign key: an undo may remove the character, and a redo brings it back under the same id.
    character_id = models.BigIntegerField()
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "character_id"], name="one_private_note")]

    def __str__(self) -> str:
        return "Private notes"
