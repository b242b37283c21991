from django.db import models

from campaign.models import GameRow, OrderedRow, subject
from characters.models import Character, Purse


class Temple(OrderedRow):
    name = models.CharField(max_length=80)
    god = models.CharField(max_length=80)
    place = models.CharField(max_length=80, blank=True)
    archived = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name


class OfCharacter(GameRow):
    character_id: int

    class Meta:
        abstract = True
        ordering = ["pk"]

    def undo_scopes(self) -> set[str]:
        return {subject(Character, self.character_id)}


class Resurrection(OfCharacter):
    """One return. `means` finishes the sentence "Raised ...". Gold is in hundredths."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="resurrections")
    number = models.PositiveIntegerField()
    game_time = models.BigIntegerField()
    means = models.CharField(max_length=200)
    xp = models.BigIntegerField()
    gold = models.BigIntegerField(default=0)
    # The part of `gold` that is still owed.
    debt = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Raised {self.means}"


class Pledge(OfCharacter):
    """Leave to take up to `amount` from a purse for this character's return. No gold moves until then."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="pledges")
    purse = models.ForeignKey(Purse, models.DO_NOTHING, related_name="+")
    giver = models.CharField(max_length=80)
    amount = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Pledge of {self.giver}"


class Plea(OfCharacter):
    """A companion's offer to plead for credit, kept until the character returns."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="pleas")
    speaker = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    refused = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Plea {self.pk}"


class Farewell(OfCharacter):
    """The GM's word that a character is dead and gone."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="farewells")
    epitaph = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return "Dead and gone"
