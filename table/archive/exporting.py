"""Write a campaign as one of its GMs may take it away."""

import json
import secrets
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from django.db import transaction
from django.db.models import F, Q

from accounts.models import User
from campaign import access, pictures
from campaign.block import lock
from campaign.models import Campaign
from table.archive import container
from table.archive.references import KEEPER, NOTHING, Numbering
from table.archive.tables import (
    CAMPAIGN_COLUMNS,
    EXPORTED,
    PICTURE_COLUMNS,
    Row,
    columns,
    model_of,
    picture_names,
)
from world.models.pages import Readers
from world.picture_access import ADDRESS

Progress = Callable[[int, int], object]
_AUTHORS = {"events": "actor", "revisions": "author"}


def export_campaign(gm: User, campaign_id: int, out: IO[bytes], progress: Progress | None = None) -> None:
    """`progress` hears how many files are done, and how many there are."""
    content = snapshot(gm, campaign_id)
    container.write(out, _files(campaign_id, content, progress or (lambda done, total: None)))


def export_to_file(gm: User, campaign_id: int, path: Path, progress: Progress | None = None) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    partial = path.with_name(f".{path.name}.{secrets.token_hex(4)}")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as out:
            export_campaign(gm, campaign_id, out, progress)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def snapshot(gm: User, campaign_id: int) -> dict[str, Any]:
    """Every change to a campaign takes its lock, so what is read under the lock is of one moment."""
    with transaction.atomic():
        lock(campaign_id)
        seat = access.seat_at(gm, campaign_id)
        seat.must_be_gm()
        gms = {each.user_id for each in seat.members if each.is_gm}
        campaign = Campaign.objects.values(*CAMPAIGN_COLUMNS).get(pk=campaign_id)
        tables = {table: _rows(table, campaign_id, gm) for table in EXPORTED}
    tables["pictures"] = _shared_pictures(tables, gm)
    _credit_gms(tables, gm, gms)
    return {"campaign": campaign, "tables": _renumbered(tables, campaign_id, gm)}


def _rows(table: str, campaign_id: int, gm: User) -> list[Row]:
    readable = ~Q(audience=Readers.PRIVATE) | Q(author=gm)
    only = {
        "own_notes": Q(author=gm),
        "drafts": Q(player=gm),
        "pages": readable,
        "revisions": readable & (~Q(page__audience=Readers.PRIVATE) | Q(page__author=gm)),
    }
    found = model_of(table).objects.filter(only.get(table, Q()), campaign=campaign_id).order_by("pk")
    names = ["id", *(field.name for field in columns(table))]
    if table not in _AUTHORS:
        return list(found.values(*names))
    who = _AUTHORS[table]
    rows = list(found.values(*names, username=F(f"{who}__username")))
    for row in rows:
        username = row.pop("username")
        row[f"{who}_name"] = row[f"{who}_name"] or username or ""
    return rows


def _shared_pictures(tables: dict[str, list[Row]], gm: User) -> list[Row]:
    """A player's upload goes only if they put it somewhere other than their private notes."""
    placed = {(row["author"], int(pk)) for row in tables["revisions"] for pk in ADDRESS.findall(row["body"])}
    shown = {row["picture"] for row in tables["maps"]} | {row["picture_id"] for row in tables["showing"]}
    return [
        row
        for row in tables["pictures"]
        if row["by_gm"]
        or row["uploader"] == gm.pk
        or row["id"] in shown
        or (row["uploader"], row["id"]) in placed
    ]


def _credit_gms(tables: dict[str, list[Row]], gm: User, gms: set[int]) -> None:
    """A picture shows only where a GM or its uploader placed it, so the GMs' work stays a GM's."""
    for row in (*tables["pages"], *tables["revisions"]):
        row["author"] = gm.pk if row["author"] in gms else None
    for row in tables["pictures"]:
        row["uploader"] = gm.pk if row["by_gm"] or row["uploader"] in gms else None
    for row in tables["events"]:
        row["actor"] = None


def _renumbered(tables: dict[str, list[Row]], campaign_id: int, gm: User) -> dict[str, list[Row]]:
    numbering = Numbering(campaign_id, NOTHING)
    numbering.ids["people"] = {gm.pk: KEEPER}
    for table, rows in tables.items():
        numbering.ids[table] = {row["id"]: number for number, row in enumerate(rows, 1)}
    local = {table: [numbering.renumbered(table, row) for row in rows] for table, rows in tables.items()}
    # Nothing refers to the rows of these two by id.
    local["events"] = [row for row in local["events"] if row["lines"]]
    local["own_notes"] = [row for row in local["own_notes"] if row["character_id"]]
    return {table: [row | {"id": n} for n, row in enumerate(rows, 1)] for table, rows in local.items()}


def _files(campaign_id: int, content: dict[str, Any], progress: Progress) -> Iterator[tuple[str, bytes]]:
    names, gone = sorted(picture_names(content["tables"])), set()
    for done, name in enumerate(names):
        progress(done, len(names) + 1)
        try:
            yield container.picture_path(name), pictures.read(campaign_id, name)
        except FileNotFoundError:
            gone.add(name)
    for table, column in PICTURE_COLUMNS.items():
        for row in content["tables"][table]:
            row[column] = "" if row[column] in gone else row[column]
    progress(len(names), len(names) + 1)
    yield container.CONTENT, json.dumps(content, sort_keys=True, ensure_ascii=False, default=str).encode()
