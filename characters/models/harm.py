from django.db import models

from characters.models.character import Character, CharacterPart
from rules import tnt
from rules.tnt.effects import SecretEffect
from rules.tnt.powers.conditions import tags_in_words
from rules.tnt.powers.sizes import LOWEST_CURSED
from rules.tnt.stages import enlarged


class EffectKind(models.TextChoices):
    PLAIN = "plain"
    BURNING = "burning"
    # Lasts while an antidote can still help.
    POISONED = "poisoned"
    COATING = "coating"
    # Magic on a place or a thing. It is listed with its caster, and outlives them.
    PLACE = "place"
    # Adds up with others of its name.
    POTION = "potion"


class Effect(CharacterPart):
    """Anything that lasts on a character or creature. Write it through `characters.harm.effects`."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="effects")
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=10, choices=EffectKind, default=EffectKind.PLAIN.value)
    # Amounts by attribute, "combat" or "armour".
    modifiers = models.JSONField(default=dict)
    # As in `rules.tnt.Effect`.
    floor = models.PositiveSmallIntegerField(default=0)
    scale = models.IntegerField(default=0)
    # Its armour also counts against falls, fire and wards.
    magical = models.BooleanField(default=False)
    condition = models.CharField(max_length=30, blank=True)
    note = models.CharField(max_length=200, blank=True)
    secret = models.BooleanField(default=False)
    harmful = models.BooleanField(default=False)
    started = models.BigIntegerField()
    ends = models.BigIntegerField(null=True, blank=True)

    caster = models.ForeignKey(Character, models.DO_NOTHING, null=True, blank=True, related_name="+")
    # A power's strength, or a poison's dice.
    strength = models.PositiveIntegerField(default=1)
    # What a poison or the ticks take points from, and what a poison took.
    attribute = models.CharField(max_length=3, blank=True)
    taken = models.PositiveIntegerField(default=0)
    # The points that each coming tick takes. The attribute does not recover until the last, which ends it.
    ticks = models.JSONField(default=list)
    tick_every = models.PositiveIntegerField(default=0)
    next_tick = models.BigIntegerField(null=True, blank=True)

    # The kind of part of a power that made it, and that part's size where something needs it later.
    # A fire keeps in `size` whether it owes a round.
    part = models.CharField(max_length=20, blank=True)
    size = models.BigIntegerField(default=0)
    # What the power came to, in words.
    detail = models.CharField(max_length=200, blank=True)
    # What Dispel must match.
    caster_int = models.BigIntegerField(default=0)
    # The tags of those whom alone it works against.
    against = models.JSONField(default=list)
    # The id of the Item that it stores or the Character that it animates, or the mark of what it enchants.
    source = models.BigIntegerField(null=True, blank=True)
    ends_when_hurt = models.BooleanField(default=False)
    # The columns of the item that it has transmuted.
    was = models.JSONField(default=dict, blank=True)

    # Who plays its caster. `characters.loaded` fills it in.
    cast_by: int | None = None

    def __str__(self) -> str:
        return self.name

    @property
    def value(self) -> tnt.Effect:
        modifiers = tuple(tnt.Modifier(*pair) for pair in sorted(self.modifiers.items()))
        potion = self.kind == EffectKind.POTION
        floor = LOWEST_CURSED if potion or self.part == "lower" else self.floor
        return (SecretEffect if self.secret else tnt.Effect)(
            self.name, modifiers, potion, tuple(self.against), floor=floor, scale=self.scale
        )

    @property
    def summary(self) -> str:
        parts = [f"{target} {amount:+}" for target, amount in sorted(self.modifiers.items())]
        parts += [
            f"{name} {'×' if up else '÷'}{abs(self.scale)}" for name, up in enlarged(self.scale).items()
        ]
        if parts and self.against:
            parts[-1] += f" against {tags_in_words(tuple(self.against))}"
        return ", ".join(filter(None, [self.condition, *parts, self.detail]))


class Death(CharacterPart):
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="deaths")
    game_time = models.BigIntegerField()
    cause = models.CharField(max_length=200, blank=True)
    level = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"Death at level {self.level}"
