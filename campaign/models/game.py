from collections.abc import Callable, Collection, Sequence
from copy import copy, deepcopy
from functools import cache
from operator import attrgetter
from typing import Any, ClassVar, NoReturn, Self, TypeVar

from django.db import models
from django.db.models.base import ModelState

from campaign.engine import recording
from campaign.engine.recording import Columns, Recorder, UnrecordedWrite
from campaign.models.people import Campaign
from plumbing.prepared import update_row
from rules.clock import FIRST_MORNING

Row = TypeVar("Row", bound=models.Model)


def subject(model: type[models.Model], pk: int | None) -> str:
    return f"{_label(model)}:{pk}"


@cache
def _label(model: type[models.Model]) -> str:
    return model._meta.label_lower


@cache
def _layout(model: type[models.Model]) -> tuple[list[str], Callable[[Any], tuple[Any, ...]], list[str]]:
    """The columns' names, a reader of their values, and the names of those that can change in place."""
    fields = model._meta.concrete_fields
    names = [field.attname for field in fields]
    return names, attrgetter(*names), [each.attname for each in fields if isinstance(each, models.JSONField)]


class GameQuerySet(models.QuerySet[Row]):
    """Forbids the writes that go around `save` and `delete`."""

    def _forbidden(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise UnrecordedWrite("Save or delete game rows one by one, so that undo sees them.")

    def update(self, **kwargs: Any) -> int:
        self._forbidden()

    def bulk_create(self, *args: Any, **kwargs: Any) -> list[Row]:
        self._forbidden()

    def bulk_update(self, *args: Any, **kwargs: Any) -> int:
        self._forbidden()

    def delete(self) -> tuple[int, dict[str, int]]:
        return sum(row.delete()[0] for row in self), {}


class GameRow(models.Model):
    """A row of game state: written only inside an action, and recorded there for undo.

    Columns hold JSON's kinds of value. A foreign key to another game row uses DO_NOTHING, and there are
    no many-to-many fields, because Django makes those writes without calling `save` or `delete`.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    objects: ClassVar[models.Manager[Self]] = GameQuerySet.as_manager()
    _stored: Columns

    class Meta:
        abstract = True

    def save(self, *args: Any, **kwargs: Any) -> None:
        recorder = self._recorder()
        if self._state.adding:
            self.campaign_id = recorder.campaign_id
            with recorder.write():
                super().save(force_insert=True)
            recorder.rows[self.subject] = self
            self._record(recorder, None, self._columns())
        else:
            self._prepare_related_fields_for_save("save")  # type: ignore[attr-defined]
            after = {name: value for name, value in self._columns().items() if value != self._stored[name]}
            if not after:
                return
            with recorder.write():
                update_row(type(self), self.pk, after)
            self._record(recorder, {name: self._stored[name] for name in after}, after)
        self._stored = self._columns()

    @classmethod
    def save_new(cls, rows: Sequence[Self]) -> None:
        """As `save` on each of many new rows, in a few queries."""
        if not rows:
            return
        recorder = rows[0]._recorder()
        for row in rows:
            row.campaign_id = recorder.campaign_id
        with recorder.write():
            plain: models.QuerySet[Self] = models.QuerySet(cls)
            plain.bulk_create(rows, batch_size=1000)
        for row in rows:
            recorder.rows[row.subject], row._stored = row, row._columns()
            # `_stored` is only ever replaced, so the image can share it.
            row._record(recorder, None, row._stored)

    def delete(self, *args: Any, **kwargs: Any) -> tuple[int, dict[str, int]]:
        recorder = self._recorder()
        self._record(recorder, self._stored, None)
        del recorder.rows[self.subject]
        with recorder.write():
            return super().delete()

    @classmethod
    def from_db(cls, db: str | None, field_names: Collection[str], values: Collection[Any]) -> Self:
        # Around Django's constructor, which would be a large part of the cost of a party's items.
        row = cls.__new__(cls)
        vars(row).update(zip(field_names, values, strict=True), _state=ModelState())
        row._state.adding, row._state.db = False, db
        recorder = recording.current.get()
        if recorder is None:
            return row
        known: Self = recorder.rows.setdefault(row.subject, row)
        if known is row:
            row._stored = row._columns()
        if not recorder.glancing:
            known.mark_read()
        return known

    @property
    def subject(self) -> str:
        return subject(type(self), self.pk)

    def undo_scopes(self) -> set[str]:
        """The subjects that this row is part of. Events clash when they meet in one of them."""
        return {self.subject}

    def mark_read(self) -> None:
        if recorder := recording.current.get():
            recorder.read |= self.undo_scopes()

    def _recorder(self) -> Recorder:
        recorder = recording.current.get()
        if recorder is None:
            raise UnrecordedWrite(f"{type(self).__name__} changes only inside an action.")
        if not self._state.adding and recorder.rows.get(self.subject) is not self:
            raise UnrecordedWrite(f"This {type(self).__name__} was read before the campaign was locked.")
        if self.campaign_id not in (None, recorder.campaign_id):
            raise UnrecordedWrite(f"This {type(self).__name__} belongs to another campaign.")
        return recorder

    def _columns(self) -> Columns:
        names, read, mutable = _layout(type(self))
        columns = dict(zip(names, read(self), strict=True))
        for name in mutable:
            columns[name] = deepcopy(columns[name]) if columns[name] else copy(columns[name])
        return columns

    def _record(self, recorder: Recorder, before: Columns | None, after: Columns | None) -> None:
        label = self._meta.label_lower
        recorder.images.append({"model": label, "pk": self.pk, "before": before, "after": after})
        recorder.wrote |= {self.subject} | self.undo_scopes()
        if before and after:
            # A row that moves, like an item given away, is written in its old whole too.
            recorder.wrote |= type(self)(**self._stored).undo_scopes()
        for field in self._meta.concrete_fields:
            parent = field.related_model
            if isinstance(parent, type) and issubclass(parent, GameRow):
                keys = (columns.get(field.attname) for columns in (before, after) if columns)
                recorder.read |= {subject(parent, pk) for pk in keys if pk}


class OrderedRow(GameRow):
    """Listed in the order in which they were made."""

    class Meta:
        abstract = True
        ordering = ["pk"]


class Clock(GameRow):
    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="clock")
    now = models.BigIntegerField(default=FIRST_MORNING)

    def __str__(self) -> str:
        return f"Clock at {self.now}"


class Showing(models.Model):
    """What is on everyone's table. It is kept here to load with the seat, and so holds bare ids.

    Not a game row: what has been seen cannot be unseen, and putting it away is a click.
    """

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="showing")
    page_id = models.BigIntegerField(null=True, blank=True)
    picture_id = models.BigIntegerField(null=True, blank=True)
    map_id = models.BigIntegerField(null=True, blank=True)
    caption = models.CharField(max_length=120, blank=True)
    # The scene, which stays under whatever else is shown. Its drawing stands in for a picture.
    scene_title = models.CharField(max_length=120, blank=True)
    scene_line = models.CharField(max_length=240, blank=True)
    scene_picture_id = models.BigIntegerField(null=True, blank=True)
    scene_drawing = models.CharField(max_length=16, blank=True)

    def __str__(self) -> str:
        return "On the table"


class Options(GameRow):
    """How this group plays. `house_rules` holds only the switches that differ from their defaults."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="options")
    typed_dice = models.BooleanField(default=True)
    approve_edits = models.BooleanField(default=False)
    house_rules = models.JSONField(default=dict)
    # A digest of the campaign's Homebrew rows, and empty while it has none.
    edition = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return "Options"
