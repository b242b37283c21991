from django.db import models

from campaign.models.people import Campaign


class SideScene(models.Model):
    """A part of the story for some players, whom `Membership.scenes` names. It is outside undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    # The Event that opened it. Lines and addresses know it by this, which an archive leaves as it is.
    number = models.PositiveBigIntegerField()
    title = models.CharField(max_length=80)
    closed = models.BooleanField(default=False)
    # Whether the rest have been shown it.
    shown = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="scene_numbers")]

    def __str__(self) -> str:
        return self.title
