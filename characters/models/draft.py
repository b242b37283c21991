from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.models import OrderedRow


class Draft(OrderedRow):
    """A character in the making: the dice that were thrown for it, and the choices so far."""

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.DO_NOTHING, related_name="+")
    # Four faces for each score, and the two of the race roll once it is made.
    score_faces = models.JSONField(default=list)
    race_faces = models.JSONField(default=list)

    character_class = models.CharField(max_length=80, blank=True)
    god = models.CharField(max_length=80, blank=True)
    order = models.CharField(max_length=80, blank=True)
    # As assigned, before a foreigner's swap and the race roll.
    attributes = models.JSONField(default=dict)
    race = models.CharField(max_length=80, blank=True)
    raised = models.CharField(max_length=3, blank=True)
    lowered = models.CharField(max_length=3, blank=True)
    arms = models.CharField(max_length=20, blank=True)
    weapons = models.JSONField(default=list)
    # The fields of a `rules.tnt.outfit.Outfit`.
    outfit = models.JSONField(default=dict)
    homeland = models.CharField(max_length=80, blank=True)
    motivation = models.CharField(max_length=200, blank=True)
    backstory = models.TextField(blank=True)
    portrait = models.CharField(max_length=64, blank=True)
    # Set for one of the GM's own: what players will get of it.
    npc_shown = models.CharField(max_length=10, blank=True)
    name = models.CharField(max_length=80, blank=True)
    # The dice-pool game's. Its die for gold is thrown first, so only its drafts have that face.
    gold_face = models.PositiveSmallIntegerField(default=0)
    skills = models.JSONField(default=dict)

    def __str__(self) -> str:
        return self.name or f"{self.race} {self.character_class}".strip() or "A new character"

    def get_absolute_url(self) -> str:
        return reverse("pool_draft" if self.gold_face else "draft", args=[self.campaign_id, self.pk])
