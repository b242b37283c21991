from django.db import models
from django.urls import reverse

from campaign.models import OrderedRow, subject
from characters.models import Shown
from rules.tables import check_entries
from rules.tnt import Side
from rules.tnt.monsters import Monster


class Encounter(OrderedRow):
    """A fight made ready ahead of time. Only GMs know of it."""

    name = models.CharField(max_length=80)
    notes = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])


class MonsterGroup(OrderedRow):
    encounter = models.ForeignKey(Encounter, models.DO_NOTHING, related_name="groups")
    count = models.PositiveSmallIntegerField()
    side = models.CharField(max_length=10, choices=[(side.value, side.value) for side in Side])
    shown = models.CharField(max_length=10, choices=Shown, default=Shown.NAMED.value)
    # Its own copy of a `Monster`, so that no change to the bestiary reaches it.
    entry = models.JSONField()

    def __str__(self) -> str:
        return f"{self.count} × {self.entry['name']}"

    def undo_scopes(self) -> set[str]:
        return {subject(Encounter, self.encounter_id)}

    @property
    def monster(self) -> Monster:
        return check_entries(Monster, [self.entry])[0]
