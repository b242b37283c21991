"""What a GM has written. Change it through `adventures.prepare.actions`, which starts a new edition."""

from django.db import models
from django.urls import reverse

from campaign.engine.recording import Columns, Recorder
from campaign.models import OrderedRow
from world.models import Picture


def place_subject(adventure_id: int, number: int) -> str:
    """That a place exists. Play depends on this and not on its text, so an edit blocks no undo of a move."""
    return f"place-number:{adventure_id}.{number}"


class Adventure(OrderedRow):
    title = models.CharField(max_length=80)
    intro = models.TextField(blank=True)
    # The fields of a `rules.adventures.values.Pace`.
    pace = models.JSONField(default=dict)
    # Its map, if that is a picture.
    picture = models.ForeignKey(Picture, models.DO_NOTHING, null=True, blank=True, related_name="+")
    # Random, and new with every change to it, its places or its tables.
    edition = models.CharField(max_length=16)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("adventure", args=[self.campaign_id, self.pk])


class Place(OrderedRow):
    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, related_name="places")
    # What shapes and play know it by, so that it is the same in a file and in another campaign.
    number = models.PositiveIntegerField()
    # The lowest is the start.
    position = models.IntegerField()
    heading = models.CharField(max_length=80)
    text = models.TextField(blank=True)
    # The fields of a `Floor` or an `Outline` of `rules.adventures.shapes`, or empty.
    floor = models.JSONField(default=dict)
    outline = models.JSONField(default=dict)

    class Meta(OrderedRow.Meta):
        constraints = [models.UniqueConstraint(fields=["adventure", "number"], name="one_place_to_a_number")]

    def __str__(self) -> str:
        return self.heading

    def get_absolute_url(self) -> str:
        return f"{reverse('adventure', args=[self.campaign_id, self.adventure_id])}?place={self.number}"

    def _record(self, recorder: Recorder, before: Columns | None, after: Columns | None) -> None:
        super()._record(recorder, before, after)
        if before is None or after is None:
            recorder.wrote.add(place_subject(self.adventure_id, self.number))


class RandomTable(OrderedRow):
    """An adventure's, or else the whole campaign's. `text` is as it was written, and may not be readable."""

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, null=True, blank=True, related_name="tables")
    name = models.CharField(max_length=80)
    text = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("random_table", args=[self.campaign_id, self.pk])
