from django.db import models

from characters.models.character import Character, CharacterPart


class PointGrant(CharacterPart):
    """Points that the GM gave a character of the dice-pool game, or took back."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="point_grants")
    skill_points = models.IntegerField()
    attribute_points = models.IntegerField()
    reason = models.CharField(max_length=200)
    game_time = models.BigIntegerField()
    # The Event that gave it, unless it came with the character.
    event_number = models.PositiveBigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        kinds = {"skill": self.skill_points, "attribute": self.attribute_points}
        return " and ".join(f"{n:+} {kind} point{'s' * (abs(n) > 1)}" for kind, n in kinds.items() if n)
