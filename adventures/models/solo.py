"""Where the narrator has got to, in a campaign that has no GM."""

from django.conf import settings
from django.db import models

from adventures.models.text import Adventure
from campaign.models import Campaign, GameRow


class Solo(GameRow):
    """One run. Moments in it go by the numbers of Events."""

    class Purpose(models.TextChoices):
        ALONE = "alone"
        # Between the game nights of another campaign.
        OUTING = "outing"
        PRACTICE = "practice"
        # An author's, from any place.
        TRIAL = "trial"

    class Stage(models.TextChoices):
        """What it waits for."""

        GATHERING = "gathering"
        WAY = "way"
        TOLL = "toll"
        ROLL = "roll"
        FIGHT = "fight"
        OVER = "over"

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="solo")
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, related_name="+")
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.ALONE.value)
    # The name of a shipped adventure, or what else it takes to play this one again.
    source = models.CharField(max_length=80, blank=True)
    leader = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, related_name="+")
    by_vote = models.BooleanField(default=False)
    may_turn_back = models.BooleanField(default=False)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.GATHERING.value)
    # What the narrator has still to do, each with the fields of a `Task`.
    agenda = models.JSONField(default=list)
    # The place where a way was last chosen, to which those who run away go back.
    came_from = models.PositiveIntegerField(default=0)
    # The last choice. One that is sent with another number does nothing.
    turn = models.PositiveBigIntegerField(default=0)
    # Nobody can turn back past this, when it began or someone last joined.
    floor = models.PositiveBigIntegerField(default=0)
    # The last reading of a place, with which the page opens.
    page = models.PositiveBigIntegerField(default=0)
    # By a user's id, the key of their choice. By a character's id, what they do in a dice-pool round.
    votes = models.JSONField(default=dict)
    ready = models.JSONField(default=dict)
    # Why the narrator could not go on, until the next choice.
    stopped = models.TextField(blank=True)
    ending = models.CharField(max_length=80, blank=True)

    def __str__(self) -> str:
        return f"Solo {self.pk}"

    @property
    def is_under_way(self) -> bool:
        return self.stage not in (self.Stage.GATHERING, self.Stage.OVER)
