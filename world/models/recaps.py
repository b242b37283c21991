from django.db import models

from campaign.models import Campaign


class Recap(models.Model):
    """The story of one game night, in Markdown. Only GMs read it until it is published."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    night = models.OneToOneField("world.Night", models.CASCADE, related_name="recap")
    title = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    published = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title
