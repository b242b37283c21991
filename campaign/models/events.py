from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.functional import cached_property

from campaign.models.people import Campaign


class Event(models.Model):
    """One action: what the log says of it, and the row images that undo it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=20)
    actor = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    # Who acted, if it was an agent, or if the Event was imported and their account stayed behind.
    actor_name = models.CharField(max_length=150, blank=True)
    by_gm = models.BooleanField()
    at = models.DateTimeField(default=timezone.now)
    game_time = models.BigIntegerField()
    lines = models.JSONField()
    # The apps whose rows changed. A live page redraws the regions that depend on them.
    topics = models.JSONField(default=list)
    rolled = models.BooleanField(default=False)
    typed = models.BooleanField(default=False)

    # A digest of the request's idempotency key, and where its answer led.
    key = models.CharField(max_length=32, blank=True)
    answer = models.TextField(blank=True)

    undoable = models.BooleanField(default=True)
    images = models.JSONField(default=list)
    # Events that share this number make one move.
    group = models.PositiveBigIntegerField()
    standing = models.BooleanField(default=True)
    # The numbers of the Events that undid and redid this one, in turn, and the latest of them.
    flips = models.JSONField(default=list)
    flipped_at = models.PositiveBigIntegerField(default=0)
    # For an undo or a redo: the Events that it took back or brought back.
    targets = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="event_numbers"),
            models.UniqueConstraint(
                fields=["campaign", "key"], condition=~models.Q(key=""), name="event_keys"
            ),
        ]
        indexes = [
            models.Index(fields=["campaign", "group"]),
            models.Index(fields=["campaign", "flipped_at"]),
        ]

    def __str__(self) -> str:
        return f"Event {self.number}"

    @property
    def who(self) -> str:
        return self.actor.username if self.actor else self.actor_name or "Someone"

    @cached_property
    def news(self) -> list[Any]:
        """What its action has asked `campaign.awaited.outcomes` to tell people. It is not stored."""
        return []

    @cached_property
    def restored(self) -> list[Any]:
        """For an undo or a redo, the row images that it is putting back. They are not stored again."""
        return []

    def stood_at(self, number: int) -> bool:
        return self.number <= number and sum(flip <= number for flip in self.flips) % 2 == 0


class EventDependency(models.Model):
    """An Event read or wrote a subject: a row, or the character, party or encounter that it is part of."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="touches")
    subject = models.CharField(max_length=64)
    wrote = models.BooleanField()
    # The Event's number again, so that one index finds a subject's later history.
    number = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["subject", "number"])]

    def __str__(self) -> str:
        return self.subject


class LogIndexEntry(models.Model):
    """The log's index: some audience reads a line of this Event, of some kind, naming someone."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    # Made by `campaign.log.index.heading`.
    heading = models.CharField(max_length=64)
    number = models.PositiveBigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["campaign", "heading", "number"])]

    def __str__(self) -> str:
        return self.heading


class EventWords(models.Model):
    """An Event's folded words, by who reads them. Derived: `campaign.log.search.reindex` rebuilds it."""

    event = models.OneToOneField(Event, models.CASCADE, primary_key=True, related_name="+")
    # The Event's campaign and number again, so that a search reads only this narrow table.
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveBigIntegerField()
    gms = models.TextField()
    others = models.TextField()
    # The words of lines for named users, each as " <user's id>:<word>", with "!" if GMs do not read it.
    named = models.TextField()
    # On the last Event of a block of the log, every word in that block, so that a search can skip it.
    digest = models.TextField(default="")

    class Meta:
        indexes = [models.Index(fields=["campaign", "number"])]

    def __str__(self) -> str:
        return f"Words of Event {self.number}"
