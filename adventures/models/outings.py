"""Adventures played with no GM between a campaign's game nights. These rows are the home campaign's.

Ids are bare wherever an undo or a purge may take the other row away.
"""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign.models import Campaign, OrderedRow


class Offer(OrderedRow):
    adventure_id = models.BigIntegerField()
    # With the title, all that players see of it.
    note = models.TextField(blank=True)
    needs_approval = models.BooleanField(default=True)
    may_turn_back = models.BooleanField(default=False)
    repeatable = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Offer {self.pk}"

    def undo_scopes(self) -> set[str]:
        # So that no undo or redo leaves an adventure on offer twice.
        return {self.subject, f"offer-of:{self.adventure_id}"}


class Outing(models.Model):
    """Not a game row: no undo at home takes back that a run was played."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    # The narrated campaign.
    run_id = models.BigIntegerField(unique=True)
    adventure_id = models.BigIntegerField()
    title = models.CharField(max_length=80)
    needs_approval = models.BooleanField()
    began_at = models.DateTimeField(default=timezone.now)
    # From then on its result is fixed, whatever becomes of the run.
    ended_at = models.DateTimeField(null=True, blank=True)
    gave_up = models.BooleanField(default=False)
    # It comes home as soon as it can, with no further word from a GM.
    due = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("outing", args=[self.campaign_id, self.pk])


class Traveller(models.Model):
    """`start` and `end` are each a `Likeness` of the copy, and hold secrets.

    `end` also has the `gifts` that it holds from companions, and whether it was `called_home`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    outing = models.ForeignKey(Outing, models.CASCADE, related_name="travellers")
    character_id = models.BigIntegerField(db_index=True)
    copy_id = models.BigIntegerField()
    player_id = models.BigIntegerField()
    name = models.CharField(max_length=80)
    start = models.JSONField()
    end = models.JSONField(default=dict)
    # The ids of its effects at home, by those of their copies.
    effects = models.JSONField(default=dict)
    # The gains of each level that the copy took, by that level.
    levels = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Verdict(OrderedRow):
    """What became of an outing. It is written with the result, so undo and redo move both together."""

    class Kind(models.TextChoices):
        HOME = "home"
        DECLINED = "declined"
        CANCELLED = "cancelled"

    outing_id = models.BigIntegerField(unique=True)
    kind = models.CharField(max_length=10, choices=Kind)
    note = models.CharField(max_length=200, blank=True)
    # Whether it uses up its characters' one go at the adventure.
    counts = models.BooleanField(default=True)
    event_number = models.PositiveBigIntegerField()

    def __str__(self) -> str:
        return self.kind

    def undo_scopes(self) -> set[str]:
        return {self.subject, f"verdict-on:{self.outing_id}"}
