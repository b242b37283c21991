"""What an author's tools keep. Neither is the game's state, so both are outside undo."""

from django.db import models

from campaign.models import Campaign


class Lineup(models.Model):
    """Who goes: the ids of characters, and for each who is rolled a class, or "" for any."""

    # An id and no more, since the adventure may be deleted, and an undo may bring it back.
    adventure_id = models.BigIntegerField()
    characters = models.JSONField(default=list)
    rolled = models.JSONField(default=list)

    class Meta:
        abstract = True


class KeptOdds(Lineup):
    """The latest odds of one adventure."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # A digest of all that the `figures`, or else the `problem`, were worked out from.
    basis = models.CharField(max_length=64, blank=True)
    # The fields of a `rules.adventures.odds.Odds`, with each mapping as a list of pairs.
    figures = models.JSONField(default=dict)
    problem = models.TextField(blank=True)
    job_id = models.BigIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["adventure_id"], name="one_odds_to_an_adventure")]

    def __str__(self) -> str:
        return f"Odds of adventure {self.adventure_id}"


class Playtest(Lineup):
    """How an author's trial began. Its `campaign` is the trial's own, and its ids are those at home."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    home_id = models.BigIntegerField()
    place = models.PositiveIntegerField()
    words = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Trial of adventure {self.adventure_id}"
