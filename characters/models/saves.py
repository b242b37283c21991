from django.db import models

from campaign.models import OrderedRow
from characters.models.character import Character


class SaveKind(models.TextChoices):
    SINGLE = "single", "Each alone"
    TOGETHER = "together", "Together"
    OPPOSED = "opposed", "Opposed"


class PendingRoll(OrderedRow):
    """A save that someone was asked for. It goes when its outcome is known.

    Each is a whole of its own, so one player's answer never blocks undoing another's.
    """

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="pending_rolls")
    # Shared by all the rolls that were asked for at once, and by no others.
    ask = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=10, choices=SaveKind)
    # In an opposed save, the one whom all the others roll against.
    opposes = models.BooleanField(default=False)
    attribute = models.CharField(max_length=3)
    target = models.IntegerField(default=0)
    reason = models.CharField(max_length=200, blank=True)
    secrecy = models.CharField(max_length=10)
    # The number of the side scene that it was asked for in, or 0.
    scene = models.PositiveBigIntegerField(default=0)
    doubled = models.BooleanField(default=False)
    veiled = models.BooleanField(default=False)
    sequel = models.JSONField(default=dict)
    # Empty until it is rolled. It then waits here for the others.
    faces = models.JSONField(default=list)
    total = models.IntegerField(default=0)
    # While a lucky charm's re-roll is on offer, the move that threw the dice.
    offered_in = models.PositiveBigIntegerField(null=True)

    def __str__(self) -> str:
        return f"{self.attribute} save"


class SaveResult(OrderedRow):
    """How a save or a test came out, in either game, so that the GM can act on it with one click."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    # Shared by all the rolls that were asked for at once.
    ask = models.PositiveBigIntegerField()
    label = models.CharField(max_length=400)
    success = models.BooleanField()
    # Whether the GM has acted on it, or put it away.
    dealt = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.label
