from django.db import models

from campaign.models import GameRow, subject
from characters.models.character import Character


class LevelUp(GameRow):
    """One level's gains as they were taken, for the character's history."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="level_ups")
    level = models.PositiveIntegerField()
    # Points by attribute, the class's and the free ones together.
    gains = models.JSONField(default=dict)
    edge = models.CharField(max_length=200, blank=True)
    game_time = models.BigIntegerField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Level {self.level}"

    def undo_scopes(self) -> set[str]:
        return {subject(Character, self.character_id)}
