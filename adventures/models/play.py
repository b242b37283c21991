"""What has happened in an adventure. Places go by their numbers, and parties by theirs."""

from django.db import models

from adventures.models.text import Adventure
from campaign.models import Campaign, Membership, OrderedRow
from characters.models import Character, Purse
from combat.models import Fight


class Run(OrderedRow):
    """One playing of an adventure, which all the parties in it share. It lasts until the GM starts afresh."""

    adventure = models.ForeignKey(Adventure, models.DO_NOTHING, related_name="runs")
    # The words that `set` has remembered.
    flags = models.JSONField(default=list)

    def __str__(self) -> str:
        return f"Run {self.pk}"


class Room(OrderedRow):
    """What a place remembers. It has no row until there is something."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="rooms")
    place = models.PositiveIntegerField()
    # The keys of the cues that have been done.
    done = models.JSONField(default=list)
    # By the key of a cue whose fight is unfinished: its `steps` from there, and how many of each are `left`.
    foes = models.JSONField(default=dict)
    # The places to which a secret way has been found, with 0 for a way out.
    found = models.JSONField(default=list)
    searches = models.PositiveIntegerField(default=0)
    # What was killed and carried off, in sentences for the GM.
    history = models.JSONField(default=list)
    # What lies on the floor.
    purse = models.OneToOneField(Purse, models.DO_NOTHING, null=True, blank=True, related_name="+")

    class Meta(OrderedRow.Meta):
        constraints = [models.UniqueConstraint(fields=["run", "place"], name="one_room_to_a_place")]

    def __str__(self) -> str:
        return f"Room {self.place}"

    def undo_scopes(self) -> set[str]:
        # So that a redo cannot bring back a second row for the place.
        return {self.subject, f"room:{self.run_id}.{self.place}"}


class Marker(OrderedRow):
    """Where a party is and has been. Once it leaves, this keeps its map for when it comes back."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="markers")
    party_number = models.PositiveIntegerField()
    place = models.PositiveIntegerField()
    # In the order in which they were first reached.
    reached = models.JSONField(default=list)
    # The moves that no plain exit shows, each with the fields of a `rules.adventures.trail.Stride`.
    trail = models.JSONField(default=list)
    inside = models.BooleanField(default=True)
    # The word with which it ended, which stays on the table until the GM puts it away.
    ending = models.CharField(max_length=80, blank=True)
    # The number of the Event that brought it here. A click from before then does nothing.
    moved = models.PositiveBigIntegerField(default=0)
    # The moments of the last wandering check and the last meal, or else of coming in.
    checked = models.BigIntegerField(default=0)
    fed = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Party {self.party_number}"

    def undo_scopes(self) -> set[str]:
        # So that no undo or redo can leave a party in two places.
        return {self.subject, f"whereabouts:{self.campaign_id}.{self.party_number}"}


class Prompt(OrderedRow):
    """What a cue has left for someone to do: follow a save or a fight, pay, or use a table's row."""

    class Kind(models.TextChoices):
        SAVE = "save"
        FIGHT = "fight"
        PAY = "pay"
        ROW = "row"

    kind = models.CharField(max_length=10, choices=Kind)
    party_number = models.PositiveIntegerField()
    # The room and the cue that it came from, if it came from a place.
    room = models.ForeignKey(Room, models.DO_NOTHING, null=True, blank=True, related_name="+")
    cue = models.CharField(max_length=10, blank=True)
    # The step with its branches, as a cue has it; or the row's text, under its `title`.
    text = models.TextField(blank=True)
    title = models.CharField(max_length=200, blank=True)
    # The `ask` of a save's results, the fight, or the price.
    ask = models.PositiveBigIntegerField(default=0)
    fight = models.ForeignKey(Fight, models.DO_NOTHING, null=True, blank=True, related_name="+")
    # In place of `fight`, since a conflict's row goes when it ends: the Event that began it. 0.1.0 left it 0.
    conflict_began = models.PositiveBigIntegerField(default=0)
    price = models.BigIntegerField(default=0)
    # Once a fight or a toll is settled, which branch follows: "then" or "else".
    branch = models.CharField(max_length=4, blank=True)
    # The keys of a row's cues that have been done, or the branches of a save that have.
    done = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title


class Torch(OrderedRow):
    """One that is burning."""

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    ends = models.BigIntegerField()
    warned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.character}'s torch"

    def undo_scopes(self) -> set[str]:
        return {self.subject, f"torch:{self.character_id}"}


class Pointer(models.Model):
    """What someone is pointing at, until their party's `moved` changes. Like chat, it is outside undo."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    member = models.OneToOneField(Membership, models.CASCADE, related_name="+")
    party_number = models.PositiveIntegerField()
    moved = models.PositiveBigIntegerField()
    # An exit, by its wording; or else a spot, by how far it is from the centre of a place.
    wording = models.CharField(max_length=400, blank=True)
    place = models.PositiveIntegerField(default=0)
    right = models.FloatField(default=0)
    down = models.FloatField(default=0)

    def __str__(self) -> str:
        return str(self.member)
