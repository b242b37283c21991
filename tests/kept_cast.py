"""Gathering the cast takes a dozen actions, so each process does it once and then puts the same rows back."""

import re
from copy import copy, deepcopy
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from django.apps import apps
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from tests.cast import Group, forget_what_pages_share, gather

INSERT = re.compile(r'\s*INSERT(?: OR \w+)? INTO "?(\w+)', re.IGNORECASE)
MODELS = {model._meta.db_table: model for model in apps.get_models(include_auto_created=True)}


@dataclass
class Kept:
    group: Group
    rows: dict
    at: datetime


_kept = {}


def gathered(suffix="", game="tnt"):
    """As `gather`. It is gathered anew beside another cast, which may hold the ids, and on a moved clock."""
    if User.objects.exists() or abs(timezone.now() - datetime.now(UTC)) > timedelta(seconds=1):
        return gather(suffix, game)
    if (suffix, game) not in _kept:
        _kept[suffix, game] = _keep(suffix, game)
    return _put_back(_kept[suffix, game])


def _keep(suffix, game):
    written = {}

    def note(execute, sql, *args):
        if insert := INSERT.match(sql):
            written[MODELS[insert[1]]] = None
        return execute(sql, *args)

    # Postgres gives no id twice, so there the second cast's accounts, seats and campaign have unlike ids.
    for _ in range(2):
        with transaction.atomic(), connection.execute_wrapper(note):
            group = gather(suffix, game)
            kept = Kept(group, {model: list(model._base_manager.all()) for model in written}, timezone.now())
            transaction.set_rollback(True)
    return kept


def _put_back(kept):
    since = timezone.now() - kept.at
    # The guard against writes that undo would not see has passed these already.
    guards, connection.execute_wrappers = connection.execute_wrappers, []
    try:
        with transaction.atomic():
            for model, rows in kept.rows.items():
                model._base_manager.bulk_create([_later(copy(row), since) for row in rows])
    finally:
        connection.execute_wrappers = guards
    forget_what_pages_share()
    group = deepcopy(kept.group)
    for person in (group.gm, group.player, group.friend, group.spectator, group.outsider):
        _later(person.user, since)
    _later(group.campaign, since)
    return group


def _later(row, since):
    vars(row).update({name: it + since for name, it in vars(row).items() if isinstance(it, datetime)})
    return row
