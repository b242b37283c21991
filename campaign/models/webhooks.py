from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign.models.people import Campaign


class Webhook(models.Model):
    """Where a campaign posts on Discord. `address` is a credential: never show, log or export it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="webhook")
    address = models.CharField(max_length=300, blank=True)
    # The channel that a GM bound with /bind. The site's bot posts there, and `address` is empty.
    channel = models.CharField(max_length=20, blank=True)
    channel_name = models.CharField(max_length=100, blank=True)
    # Keys of `campaign.notices.discord_messages.TOPICS`.
    topics = models.JSONField(default=list)
    set_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # The last Event that was dealt with, and how many messages of the next to post have gone.
    posted_through = models.PositiveBigIntegerField(default=0)
    posted_parts = models.PositiveIntegerField(default=0)
    quiet_until = models.DateTimeField(default=timezone.now)
    # Discord has said that the address is dead, and asks that it is not tried again.
    gone = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel"], condition=~models.Q(channel=""), name="channel_once")
        ]

    def __str__(self) -> str:
        return "A Discord webhook"
