"""What the GMs keep on their screen at the table. It is outside undo, like the wiki."""

from django.db import models

from campaign.models import Campaign
from world.models import Page


class ScratchPad(models.Model):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return "Scratch pad"


class PinnedPage(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    page = models.OneToOneField(Page, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return str(self.page)
