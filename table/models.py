from django.db import models

from campaign.models import Campaign, Membership


class Question(models.Model):
    """A GM's "What do you do?" to one player. Like the post that asks it, it is outside undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    # The Events that asked it and answered it. Those who were asked together share the first.
    asked = models.PositiveBigIntegerField()
    answered = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Question {self.asked}"
