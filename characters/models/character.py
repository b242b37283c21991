from collections.abc import Mapping

from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign.models import Campaign, OrderedRow, subject
from characters.models.purse import Purse
from rules.pool import Health
from rules.tnt import level_for_xp


class Shown(models.TextChoices):
    """What players get of one of the GM's characters or creatures."""

    HIDDEN = "hidden", "Hidden"
    NAMED = "named", "Name and rough condition"
    FULL = "full", "Everything"


class Standing(models.TextChoices):
    ACTIVE = "active", "At the table"
    BENCHED = "benched", "Benched"
    RETIRED = "retired", "Retired"


class Character(OrderedRow):
    """Anyone who can be harmed or make a save: a creature if it has an `mr`, else a full sheet."""

    name = models.CharField(max_length=80)
    # The GM's own have `npc` set. A player's character whose player has gone keeps its place without one.
    npc = models.BooleanField(default=False)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, blank=True, related_name="+"
    )
    # Plays it in the player's place, until it is taken back.
    borrower = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.DO_NOTHING, null=True, blank=True, related_name="+"
    )
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE.value)
    shown = models.CharField(max_length=10, choices=Shown, default=Shown.FULL.value)
    purse = models.OneToOneField(Purse, models.DO_NOTHING, related_name="character")
    # Points now missing, by attribute. A creature's damage is under CON.
    lost = models.JSONField(default=dict)
    # The part of them that a Curse or a shrinking allows for: see `rules.tnt.stages`.
    lost_earlier = models.JSONField(default=dict)
    # Losses beyond `lost` that the end of a bonus excused: see `rules.tnt.allowances`.
    lost_excused = models.JSONField(default=dict)
    # Only ever rises, so that a fight can tell whether a caster has been hurt since declaring.
    times_hurt = models.PositiveIntegerField(default=0)
    # When each attribute was first hurt. A point returns on every full hour since.
    wounded_at = models.JSONField(default=dict)
    # What hurt them last, which becomes the cause of a death.
    last_harm = models.CharField(max_length=200, blank=True)
    dead = models.BooleanField(default=False)
    # A monster whose fight is over. The row stays for that fight's record, and is in no list.
    dismissed = models.BooleanField(default=False)

    race = models.CharField(max_length=80, blank=True)
    character_class = models.CharField(max_length=80, blank=True)
    god = models.CharField(max_length=80, blank=True)
    order = models.CharField(max_length=80, blank=True)
    homeland = models.CharField(max_length=80, blank=True)
    motivation = models.CharField(max_length=200, blank=True)
    backstory = models.TextField(blank=True)
    # A name from `campaign.pictures`.
    portrait = models.CharField(max_length=64, blank=True)
    # A key of `rules.emblems`, if one was picked.
    emblem = models.CharField(max_length=20, blank=True)
    attributes = models.JSONField(default=dict)
    xp = models.BigIntegerField(default=0)
    # The highest level whose gains were taken. Losing XP does not lower it, so nothing is granted twice.
    level_taken = models.PositiveIntegerField(default=1)
    edges = models.JSONField(default=list)
    pack_dropped = models.BooleanField(default=False)

    mr = models.PositiveIntegerField(null=True, blank=True)
    con_mr = models.PositiveIntegerField(null=True, blank=True)
    armour = models.PositiveIntegerField(default=0)
    # From `rules.tnt.powers.conditions.TAGS`. `LoadedCharacter.tags` adds what follows from its god.
    tags = models.JSONField(default=list)
    # A creature's special abilities, how many yards it shoots (0 if it does not), and the powers it casts.
    abilities = models.JSONField(default=list)
    missile_range = models.PositiveIntegerField(default=0)
    powers = models.JSONField(default=list)

    # The dice-pool game's. `health` is a `rules.pool.Health`, and empty in the other game.
    health = models.CharField(max_length=20, blank=True)
    skills = models.JSONField(default=dict)
    attribute_points = models.PositiveIntegerField(default=0)
    skill_points = models.PositiveIntegerField(default=0)
    # When someone unconscious comes round.
    wakes_at = models.BigIntegerField(null=True, blank=True)
    # Whether the GM has said that they will.
    spared = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    def undo_scopes(self) -> set[str]:
        return {self.subject, subject(Purse, self.purse_id)}

    def keep_losses(
        self, lost: Mapping[str, int], earlier: Mapping[str, int], excused: Mapping[str, int]
    ) -> None:
        """Sets the columns in step. What is kept about a wound goes when the wound does."""
        wounds = {name: points for name, points in lost.items() if points > 0}
        self.lost = {name: points for name, points in lost.items() if points}
        self.lost_earlier = {
            name: min(points, wounds[name]) for name, points in earlier.items() if name in wounds
        }
        self.lost_excused = {name: points for name, points in excused.items() if name in wounds}
        self.wounded_at = {name: moment for name, moment in self.wounded_at.items() if name in wounds}

    @property
    def unseen(self) -> bool:
        return self.shown == Shown.HIDDEN

    @property
    def is_creature(self) -> bool:
        return self.mr is not None

    @property
    def health_label(self) -> str:
        return Health(self.health).label if self.health else ""

    @property
    def levels_waiting(self) -> int:
        """Levels that its XP has reached and whose gains can be taken now."""
        return 0 if self.dead else max(level_for_xp(self.xp) - self.level_taken, 0)

    @property
    def controller_id(self) -> int | None:
        """The user who plays it now, besides the GMs."""
        return self.borrower_id or self.player_id


class CharacterPart(OrderedRow):
    """A row that undo counts as part of its `character`."""

    character_id: int

    class Meta(OrderedRow.Meta):
        abstract = True

    def undo_scopes(self) -> set[str]:
        return {subject(Character, self.character_id)}


class XpEntry(CharacterPart):
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="xp_log")
    amount = models.BigIntegerField()
    reason = models.CharField(max_length=200)
    game_time = models.BigIntegerField()
    # The Event that gave it, unless it came with the character.
    event_number = models.PositiveBigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.amount:+,} XP"


class PrivateNote(models.Model):
    """One person's notes on one character. Not a game row, so neither the log nor undo ever holds it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    # No foreign key: an undo may remove the character, and a redo brings it back under the same id.
    character_id = models.BigIntegerField()
    text = models.TextField(blank=True)
    revision = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["author", "character_id"], name="one_private_note")]

    def __str__(self) -> str:
        return "Private notes"


class LevelUp(CharacterPart):
    """One level's gains as they were taken, for the character's history."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="level_ups")
    level = models.PositiveIntegerField()
    # Points by attribute, the class's and the free ones together.
    gains = models.JSONField(default=dict)
    edge = models.CharField(max_length=200, blank=True)
    game_time = models.BigIntegerField()

    def __str__(self) -> str:
        return f"Level {self.level}"
