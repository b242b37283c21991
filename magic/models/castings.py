from django.db import models

from campaign.models import OrderedRow, subject
from characters.models import Character


class Stage(models.TextChoices):
    OFFERED = "offered", "Waiting for answers"
    CHANTING = "chanting", "A ritual under way"
    SAVING = "saving", "Paid for, and waiting for saves"


class Role(models.TextChoices):
    LEADER = "leader"
    HELPER = "helper"
    TARGET = "target"


class Reply(models.TextChoices):
    ASKED = "asked"
    # Agreed, needed no asking, or failed the save.
    YES = "yes"
    # Declined, or made the save.
    NO = "no"
    # A target who gets a save once the power is paid for.
    UNWILLING = "unwilling"


class Casting(OrderedRow):
    """A cast that is not over: it waits for consent, for a ritual's end or for saves."""

    caster = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    power = models.CharField(max_length=80)
    strength = models.PositiveIntegerField(default=1)
    # The caster's INT or CHA when the cast began.
    might = models.IntegerField()
    choices = models.JSONField(default=dict)
    cost = models.PositiveBigIntegerField()
    working = models.JSONField(default=list)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OFFERED.value)
    # When its ritual is over, or the round that it was cast in.
    ends = models.BigIntegerField(null=True, blank=True)
    # The rules that a GM waived for it, which are not put to it again.
    overruled = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.power if self.strength == 1 else f"{self.power} at strength {self.strength}"


class CastParticipant(OrderedRow):
    """One character's place in a casting. The leader always has one."""

    casting = models.ForeignKey(Casting, models.DO_NOTHING, related_name="parts")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="casts")
    role = models.CharField(max_length=10, choices=Role)
    reply = models.CharField(max_length=10, choices=Reply, default=Reply.YES.value)
    # The most of their share that their rings are to pay.
    rings = models.PositiveIntegerField(default=0)
    # They pay even if that leaves them incapacitated.
    daring = models.BooleanField(default=False)
    # The `PendingRoll.ask` of the save that a target owes.
    ask = models.PositiveBigIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.role

    def undo_scopes(self) -> set[str]:
        return {subject(Casting, self.casting_id)}
