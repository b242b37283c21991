"""Erasing a campaign for good, a few rows at a time. One that a crash leaves half erased is still due."""

from graphlib import TopologicalSorter
from typing import Any

from django.db import models
from django.utils import timezone

from campaign import pictures
from campaign.engine.recording import recording
from campaign.models import Campaign, GameRow, LogIndexEntry
from campaign.models.people import ERASING, KEPT_AFTER_DELETION
from plumbing.batches import ROWS, id_batches, ids_of, turn


def purge_deleted_campaigns() -> None:
    due = Campaign.objects.filter(deleted_at__lte=timezone.now() - KEPT_AFTER_DELETION)
    for campaign_id in ids_of(due):
        purge(campaign_id, due)


def purge(campaign_id: int, due: models.QuerySet[Campaign]) -> None:
    """Erases the campaign if it is still among `due`."""
    if not due.filter(pk=campaign_id).update(deleted_at=ERASING):
        return
    with recording(campaign_id) as recorder, recorder.write():
        for model in _parts():
            erase(models.QuerySet(model).filter(campaign=campaign_id))
        pictures.remove_all(campaign_id)
        Campaign.objects.filter(pk=campaign_id).delete()


def erase(rows: models.QuerySet[Any]) -> None:
    model = rows.model
    # A game row cannot be loaded in part. Marks are tiny, and several times as many as anything else.
    whole: models.QuerySet[Any] = models.QuerySet(model)
    bare = whole if issubclass(model, GameRow) else whole.only("pk")
    for ids in id_batches(rows, ROWS * (9 if model is LogIndexEntry else 1)):
        with turn():
            bare.filter(pk__in=ids).delete()


def _parts() -> list[type[models.Model]]:
    """The tables that have a campaign, each before those that it refers to."""
    relations = Campaign._meta.get_fields(include_hidden=True)
    parts = [each.field.model for each in relations if isinstance(each, models.ManyToOneRel)]
    order = TopologicalSorter[Any]()
    for model in parts:
        parents = (field.related_model for field in model._meta.concrete_fields)
        order.add(model, *(parent for parent in parents if parent in parts and parent is not model))
    return list(order.static_order())[::-1]
