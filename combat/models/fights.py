from django.db import models

from campaign.models import GameRow, subject
from characters.models import Character, Shown
from rules.tnt import Side


class Fight(GameRow):
    """`round` is the one being fought. `move` and `seed` are set from its roll until it is applied."""

    round = models.PositiveIntegerField(default=1)
    ended = models.BooleanField(default=False)
    # The number of the Event that rolled this round. The round's later steps join its undo group.
    move = models.BigIntegerField(null=True, blank=True)
    # Gives any die that a change after the roll calls for, so that every preview and Apply agree. Secret.
    seed = models.BigIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(ended=False), name="one_fight_under_way"
            )
        ]

    def __str__(self) -> str:
        return f"Fight in round {self.round}"

    def wholes(self) -> set[str]:
        # A campaign's fights all clash, so that no undo or redo can leave two under way.
        return {self.subject, f"combat.fights:{self.campaign_id}"}

    @property
    def rolled(self) -> bool:
        return self.move is not None


class Combatant(GameRow):
    fight = models.ForeignKey(Fight, models.DO_NOTHING, related_name="combatants")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    side = models.CharField(max_length=10, choices=[(side.value, side.value) for side in Side])
    # Made for this fight, and gone from the campaign when it leaves it.
    spawned = models.BooleanField(default=False)

    # This round's dice, whether they were read off real ones, and the loss if a GM has set it.
    faces = models.JSONField(default=list)
    typed = models.BooleanField(default=False)
    ruled_loss = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["fight", "character"], name="once_in_a_fight")]

    def __str__(self) -> str:
        return self.character.name

    def wholes(self) -> set[str]:
        return {subject(Fight, self.fight_id)}

    @property
    def hidden(self) -> bool:
        return self.character.shown == Shown.HIDDEN
