"""The dice-pool game's requested and opposed tests."""

from django.db import models

from campaign.models import OrderedRow
from characters.models.character import Character


class PendingSkillTest(OrderedRow):
    """A test that someone was asked for. It goes when it is rolled or called off."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    # Shared by all the tests that were asked for at once.
    ask = models.PositiveBigIntegerField(default=0)
    attribute = models.CharField(max_length=20)
    skill = models.CharField(max_length=80, blank=True)
    difficulty = models.CharField(max_length=20)
    reason = models.CharField(max_length=200, blank=True)
    secrecy = models.CharField(max_length=10)
    # The number of the side scene that it was asked for in, or 0.
    scene = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.difficulty} test"


class OpposedTest(OrderedRow):
    """An opposed test. It stays once it is settled, for the conflict screen to show."""

    first = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    second = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    # For each of the two: `attribute` and `skill`, and once rolled `throws` and `successes`.
    sides = models.JSONField()
    reason = models.CharField(max_length=200, blank=True)
    secrecy = models.CharField(max_length=10)
    # The number of the Event that began it.
    began = models.PositiveBigIntegerField()
    settled = models.BooleanField(default=False)
    # Whether the GM has moved the loser's health for it.
    dealt = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Opposed test"

    @property
    def pair(self) -> tuple[Character, Character]:
        return self.first, self.second

    @property
    def unrolled(self) -> list[int]:
        """The places in `pair` of those who have still to roll."""
        return [place for place, side in enumerate(self.sides) if "successes" not in side]

    @property
    def loser(self) -> Character | None:
        if not self.settled or self.sides[0]["successes"] == self.sides[1]["successes"]:
            return None
        return self.pair[self.sides[0]["successes"] > self.sides[1]["successes"]]
