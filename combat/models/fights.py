from collections.abc import Iterable

from django.db import models

from campaign.engine.recording import Columns, Recorder
from campaign.models import GameRow, subject
from characters.models import Character
from rules.tnt import Side

# `Combatant.left` for one whom the GM took out. The row stays only to remember their missiles.
TAKEN_OUT = "left"


def engaged(character_id: int) -> str:
    """Whatever puts someone into a fight or out of it writes this, so no undo or redo leaves them in two."""
    return f"combat.engaged:{character_id}"


class Fight(GameRow):
    """`round` is the one being fought. `move` and `seed` are set from its roll until it is applied."""

    round = models.PositiveIntegerField(default=1)
    # Off the table: over, or else `waiting`.
    ended = models.BooleanField(default=False)
    # Put by until another evening. No round is rolled, and its people act freely meanwhile.
    paused = models.BooleanField(default=False)
    # How it ended, such as "won" or "surrender", and what its closing page shows.
    outcome = models.CharField(max_length=20, blank=True)
    summary = models.JSONField(default=dict)
    # By the melee's number as text: its "name", and the fields of the rules' circumstances that are set.
    # A melee needs no entry: it exists while a combatant has its number.
    melees = models.JSONField(default=dict)
    # The number of the Event that rolled this round. The round's later steps join its undo group.
    move = models.BigIntegerField(null=True, blank=True)
    # Gives any die that a change after the roll calls for, so that every preview and Apply agree. Secret.
    seed = models.BigIntegerField(null=True, blank=True)
    # Set with them, so that the record of an undone roll says which round its dice were for.
    rolled_round = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Fight in round {self.round}"

    def _record(self, recorder: Recorder, before: Columns | None, after: Columns | None) -> None:
        super()._record(recorder, before, after)
        if before and after and {"ended", "paused"} & after.keys():
            recorder.wrote |= set(map(engaged, self.combatants.values_list("character", flat=True)))

    @property
    def rolled(self) -> bool:
        return self.move is not None

    @property
    def waiting(self) -> bool:
        """Put by, and then moved off the table to make room for another."""
        return self.ended and self.paused

    def melee_names(self, rows: Iterable["Combatant"]) -> dict[int, str]:
        """By number, those in sight first. The unnamed are counted in that order: a gap would betray one."""
        places = sorted((row.hidden, row.melee) for row in rows if not row.left)
        numbers = dict.fromkeys(number for _, number in places) or [1]
        return {
            number: str(self.melees.get(str(number), {}).get("name") or f"Melee {count}")
            for count, number in enumerate(numbers, 1)
        }


class Combatant(GameRow):
    fight = models.ForeignKey(Fight, models.DO_NOTHING, related_name="combatants")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="fights")
    side = models.CharField(max_length=10, choices=[(side.value, side.value) for side in Side])
    # Made for this fight, and gone from the campaign when it leaves it.
    spawned = models.BooleanField(default=False)
    melee = models.PositiveSmallIntegerField(default=1)

    # What it means to do, which stands until it is changed, and whether that was said for this round.
    declaration = models.JSONField(default=dict)
    ready = models.BooleanField(default=False)
    # What one round hands to the next, such as a hold or an empty crossbow.
    carried = models.JSONField(default=dict)
    # Why it takes no more part, such as "fled". Empty while it is in the fight.
    left = models.CharField(max_length=20, blank=True)
    # Not yet picked up: its ammunition, counted by kind, and the columns of each weapon that it threw.
    spent = models.JSONField(default=dict)
    thrown = models.JSONField(default=list)

    # This round's dice, whether they were read off real ones, and the loss if a GM has set it.
    faces = models.JSONField(default=list)
    typed = models.BooleanField(default=False)
    # What the real dice were thrown for, such as "5d". They count for no other roll.
    typed_for = models.CharField(max_length=10, blank=True)
    # In place of `faces`, for a throw of very many dice.
    seed = models.BigIntegerField(null=True, blank=True)
    ruled_loss = models.PositiveIntegerField(null=True, blank=True)
    # A total that the GM typed in place of the dice.
    typed_total = models.PositiveIntegerField(null=True, blank=True)
    # Whether its player is being asked about spending a charm on this round's roll.
    offer = models.BooleanField(default=False)
    # A charm has been spent on it, so it stands.
    charmed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["fight", "character"], name="once_in_a_fight")]

    def __str__(self) -> str:
        return self.character.name

    def _record(self, recorder: Recorder, before: Columns | None, after: Columns | None) -> None:
        super()._record(recorder, before, after)
        # Joining and leaving change the fight. Declaring does not, so players never block each other's undo.
        if before is None or after is None:
            recorder.wrote.add(subject(Fight, self.fight_id))
        if before is None or after is None or "left" in after:
            recorder.wrote.add(engaged(self.character_id))

    @property
    def hidden(self) -> bool:
        return self.character.unseen
