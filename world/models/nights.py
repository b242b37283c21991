"""Game nights happen in the real world, so they are plain rows that undo leaves alone."""

import secrets
import uuid
from decimal import Decimal

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, Membership


class Night(models.Model):
    class State(models.TextChoices):
        PROPOSED = "proposed"
        FIXED = "fixed"
        CANCELLED = "cancelled"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="nights")
    title = models.CharField(max_length=80, default="Game night")
    starts_at = models.DateTimeField()
    zone = models.CharField(max_length=64, default="UTC")
    planned_hours = models.PositiveSmallIntegerField(default=4)
    state = models.CharField(max_length=10, choices=State, default=State.PROPOSED)
    # Shared by the dates that were proposed together.
    proposal = models.UUIDField(default=uuid.uuid4)

    # A calendar knows a night by its `uid`, and takes the copy with the highest `sequence`.
    uid = models.UUIDField(default=uuid.uuid4)
    sequence = models.PositiveIntegerField(default=0)
    changed_at = models.DateTimeField(default=timezone.now)

    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    # The numbers of the Events that started and ended it, both included.
    first_event = models.PositiveBigIntegerField(null=True)
    last_event = models.PositiveBigIntegerField(null=True)
    hours = models.DecimalField(max_digits=4, decimal_places=2, default=Decimal(0))
    attended = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="+")

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def under_way(self) -> bool:
        return self.started_at is not None and self.ended_at is None

    @property
    def hours_played(self) -> str:
        return f"{float(self.hours):g}"


class NightAnswer(models.Model):
    class Reply(models.TextChoices):
        YES = "yes"
        MAYBE = "maybe"
        NO = "no"

    night = models.ForeignKey(Night, models.CASCADE, related_name="answers")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="+")
    reply = models.CharField(max_length=5, choices=Reply)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["night", "member"], name="one_answer_each")]

    def __str__(self) -> str:
        return self.reply


class NightAward(models.Model):
    """An Event that gave XP or points for a night, however long after it. It counts while that stands."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    night = models.ForeignKey(Night, models.CASCADE, related_name="awards")
    event_number = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return f"An award for {self.night}"


def new_feed_token() -> str:
    return secrets.token_urlsafe(24)


class CalendarFeed(models.Model):
    """A member's secret address. It goes with their seat."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_feed_token)

    def __str__(self) -> str:
        return "A calendar feed"

    def get_absolute_url(self) -> str:
        return reverse("calendar_feed", args=[self.token])


class Recap(models.Model):
    """The story of one game night, in Markdown. Only GMs read it until it is published."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    night = models.OneToOneField("world.Night", models.CASCADE, related_name="recap")
    title = models.CharField(max_length=120)
    text = models.TextField(blank=True)
    published = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.title
