"""Maps and what is marked on them. These are plain tables, outside undo."""

from django.db import models
from django.templatetags.static import static
from django.urls import reverse

from campaign.models import Campaign
from world.models.pages import Page
from world.models.pictures import Picture


class Map(models.Model):
    """It shows an uploaded `picture`, or else a `drawing` that ships as a static file."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    name = models.CharField(max_length=80)
    picture = models.ForeignKey(Picture, models.CASCADE, null=True, related_name="+")
    drawing = models.CharField(max_length=80, blank=True)
    secret = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("map", args=[self.campaign_id, self.pk])

    @property
    def image_url(self) -> str:
        return self.picture.get_absolute_url() if self.picture else static(self.drawing)


class Spot(models.Model):
    """A place on a map, in percent from its top left corner."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    map = models.ForeignKey(Map, models.CASCADE, related_name="%(class)ss")
    x = models.FloatField()
    y = models.FloatField()

    class Meta:
        abstract = True


class Pin(Spot):
    label = models.CharField(max_length=80)
    page = models.ForeignKey(Page, models.SET_NULL, null=True, related_name="+")
    secret = models.BooleanField(default=True)

    def __str__(self) -> str:
        return self.label


class PartyMark(Spot):
    """Where a party is. It goes by number because the first party may have no row."""

    party_number = models.PositiveIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["map", "party_number"], name="one_mark_to_a_party")]

    def __str__(self) -> str:
        return f"Party {self.party_number}"
