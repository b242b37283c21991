from typing import Any, TypedDict

from django.db import models

from campaign.models import GameRow, OrderedRow
from characters.models.character import Character


class Change(TypedDict, total=False):
    """An edit to a sheet. Numbers are differences, so that it still fits if the sheet moves on meanwhile."""

    gold: int
    xp: int
    scores: dict[str, int]
    lost: dict[str, int]
    # The dice-pool game's: a better `rules.pool.Health`, which is the result and not a difference.
    health: str
    # The columns of a new item.
    item: dict[str, Any]
    # The columns of a new piece of the dice-pool game's gear.
    gear: dict[str, Any]
    # The character itself, which is new and sits out until it is approved.
    arrival: str


class ChangeRequest(OrderedRow):
    """A player's edit that waits for a GM. A declined one stays until its player has read the answer.

    An arrival stays until it is approved, and counts as declined while its player mends the character.
    """

    character = models.ForeignKey(Character, models.DO_NOTHING, related_name="+")
    change = models.JSONField()
    summary = models.TextField()
    reason = models.CharField(max_length=200, blank=True)
    declined = models.BooleanField(default=False)
    note = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return self.summary

    @property
    def is_arrival(self) -> bool:
        return "arrival" in self.change


class ReviewMark(GameRow):
    """The number of the last Event that the GMs have marked as seen. A campaign has at most one."""

    through = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Seen through Event {self.through}"
