"""The dice-pool game's conflicts."""

from django.db import models

from campaign.engine.recording import Columns, Recorder
from campaign.models import GameRow, OrderedRow
from characters.models import Character
from combat.models.fights import engaged


class Conflict(GameRow):
    name = models.CharField(max_length=80)
    # The number of the Event that began it. Its people's opposed tests from then on are its own.
    began = models.PositiveBigIntegerField()
    # The next to be fought, if it runs itself.
    round = models.PositiveIntegerField(default=1)

    def __str__(self) -> str:
        return self.name


class Contender(OrderedRow):
    conflict = models.ForeignKey(Conflict, models.DO_NOTHING, related_name="contenders")
    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    foe = models.BooleanField()
    # What they test until someone says otherwise.
    attribute = models.CharField(max_length=20)
    skill = models.CharField(max_length=80, blank=True)
    # Made for this conflict, and may go with it.
    extra = models.BooleanField(default=False)
    # In a conflict that runs itself: the last round for which they were ready, and whom they prefer to face.
    ready_for = models.PositiveIntegerField(default=0)
    rival = models.ForeignKey(Character, models.DO_NOTHING, null=True, blank=True, related_name="+")
    rival_id: int | None

    def __str__(self) -> str:
        return self.character.name

    def _record(self, recorder: Recorder, before: Columns | None, after: Columns | None) -> None:
        super()._record(recorder, before, after)
        if before is None or after is None:
            recorder.wrote.add(engaged(self.character_id))
