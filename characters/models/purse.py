from collections import Counter
from dataclasses import fields, replace
from operator import attrgetter
from typing import Any

from django.db import models

from campaign.models import GameRow, OrderedRow, subject
from rules import pool, tnt


class Purse(GameRow):
    """Gold, in hundredths, and the items that go with it. A character or a party points to one."""

    gold = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Purse {self.pk}"


class Item(OrderedRow):
    purse = models.ForeignKey(Purse, models.DO_NOTHING, related_name="items")
    name = models.CharField(max_length=80)
    where = models.CharField(max_length=10, default=tnt.Where.PACK.value)
    quantity = models.PositiveIntegerField(default=1)
    plus = models.PositiveSmallIntegerField(default=0)
    cut_down = models.BooleanField(default=False)
    attribute = models.CharField(max_length=3, blank=True)
    power = models.PositiveSmallIntegerField(default=0)
    built = models.BooleanField(default=False)
    backed = models.BooleanField(default=False)
    giant = models.BooleanField(default=False)
    # Loot is in none of the Book's tables, so it has its own weight and worth, for each one.
    loot = models.BooleanField(default=False)
    weight = models.PositiveIntegerField(default=0)
    worth = models.BigIntegerField(default=0)
    note = models.CharField(max_length=200, blank=True)
    # The ESS, re-rolls or journey gone from each one, and the moment at which some of that comes back.
    spent = models.PositiveSmallIntegerField(default=0)
    recharges = models.BigIntegerField(null=True, blank=True)
    destination = models.CharField(max_length=80, blank=True)
    # A home stone that is held out: the ids of those `going`, and of those `asked` who have not answered.
    journey = models.JSONField(default=dict, blank=True)
    # Tells an enchanted one from its like, wherever it goes. Its Effects have this as their `source`.
    mark = models.BigIntegerField(null=True, blank=True)
    # For GMs only: the true columns of each unidentified one in the stack. The other columns are its looks.
    truth = models.JSONField(default=list, blank=True)
    # The dice-pool game's: a `rules.pool.Grade`, and the skills that the gear serves.
    grade = models.PositiveSmallIntegerField(default=0)
    skills = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return self.value.label

    def undo_scopes(self) -> set[str]:
        return {subject(Purse, self.purse_id)}

    @classmethod
    def of(cls, value: tnt.Item, purse: Purse) -> "Item":
        details = {name: getattr(value, name) for name in _DETAILS}
        return cls(purse=purse, name=value.item, where=value.where.value, **details)

    @staticmethod
    def columns_of(value: tnt.Item) -> dict[str, Any]:
        """What one of them is, wherever it may be."""
        details = {name: getattr(value, name) for name in _DETAILS if name != "quantity"}
        return {"name": value.item, **{name: detail for name, detail in details.items() if detail}}

    @property
    def grade_label(self) -> str:
        return pool.Grade(self.grade).label if self.grade else ""

    @property
    def realities(self) -> list["Item"]:
        """For GMs only: an unsaved row for each unidentified one."""
        rows = [Item(purse_id=self.purse_id, **columns) for columns in self.truth]
        for row in rows:
            # Anyone can see that a suit has been cut down.
            row.cut_down = row.cut_down or (self.cut_down and row.name == self.name)
        return rows

    @property
    def really(self) -> str:
        """For GMs only."""
        counts = Counter(map(str, self.realities))
        part = f" ({{}} of {self.quantity})" if len(counts) > 1 or len(self.truth) < self.quantity else ""
        return ", ".join(label + part.format(count) for label, count in counts.items())

    @property
    def value(self) -> tnt.Item:
        looks = tnt.Item(self.name, tnt.Where(self.where), *_in_order(self))
        return replace(looks, truths=self._truths(looks)) if self.truth else looks

    def _truths(self, looks: tnt.Item) -> tuple[tnt.Item, ...]:
        """The row holds what has happened to it since: where it is, what it has spent and where it leads."""
        shared = {name: getattr(looks, name) for name in ("where", "id", "spent", "destination")}
        counts = Counter(real.value for real in self.realities)
        if genuine := max(self.quantity - len(self.truth), 0):
            counts[looks] += genuine
        return tuple(replace(real, quantity=count, **shared) for real, count in counts.items())


# The columns that the rules' item has under the same name.
_DETAILS = tuple(
    field.name for field in fields(tnt.Item) if field.name not in ("item", "where", "id", "truths")
)
_in_order = attrgetter(*(field.name for field in fields(tnt.Item)[2:-1]))
