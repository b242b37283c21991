"""Checks every byte of a backup before anything is written."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from django.db.models import Model

from delvekeep.backup import schema, tables
from delvekeep.backup.schema import BackupError, Step
from delvekeep.backup.write import FORMAT, MANIFEST, UPLOADS, VERSION, table_file
from plumbing import zips

# Any backup may unpack to this much, and a large one to more: see `zips.allowance`.
ALWAYS_ALLOWED = 20 * 2**30
NOT_A_BACKUP = "The file is not a backup of a Delvekeep site"


@dataclass(frozen=True)
class Checked:
    archive: zips.Zip
    made_at: str
    steps: set[Step]
    models: dict[str, type[Model]]
    last_ids: dict[str, int]
    uploads: list[str]


@contextmanager
def checked(path: Path, most_bytes: int | None) -> Iterator[Checked]:
    try:
        with path.open("rb") as file:
            if most_bytes is None:
                most_bytes = zips.allowance(path.stat().st_size, ALWAYS_ALLOWED)
            archive = zips.Zip(file, MANIFEST, most_bytes)
            try:
                backup = _check(archive, _manifest(archive))
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
                raise BackupError(f"The backup was altered: {MANIFEST} makes no sense.") from None
            yield backup
    except zips.BadZip as error:
        raise BackupError(str(error)) from None


def _manifest(archive: zips.Zip) -> Any:
    if MANIFEST not in archive.sizes:
        raise BackupError(_what_it_is(archive))
    manifest = json.loads(archive.read(MANIFEST, 10 + len(archive.sizes) // 1000))
    if manifest["format"] != FORMAT:
        raise BackupError(f"{NOT_A_BACKUP}.")
    if manifest["version"] > VERSION:
        raise BackupError("The backup comes from a newer version of Delvekeep. Upgrade Delvekeep to use it.")
    # Zipping it again drops the comment, or puts the program's own there.
    is_checksum = re.fullmatch(b"[0-9a-f]{64}", archive.comment)
    if is_checksum and archive.comment != archive.digest(MANIFEST).encode():
        raise BackupError(f"The backup was altered: {MANIFEST} does not match its checksum.")
    return manifest


def _what_it_is(archive: zips.Zip) -> str:
    if archive.holds("campaign.json"):
        return f"{NOT_A_BACKUP}. A campaign's export is imported in the browser."
    if archive.holds("*.zip"):
        return "The file holds another zip file. Unzip it, and restore that one."
    if archive.holds("*.jsonl"):
        return f"The backup is incomplete: {MANIFEST} is missing."
    return f"{NOT_A_BACKUP}: it has no {MANIFEST}."


def _check(archive: zips.Zip, manifest: Any) -> Checked:
    steps = {(str(app), str(name)) for app, name in manifest["migrations"]}
    schema.refuse_newer(steps, "The backup")
    if gaps := schema.skipped(steps):
        raise BackupError(f"The backup was altered: it skips the migration {'.'.join(gaps[0])}.")
    sums = {name: digest for name, digest in manifest["files"].items() if not zips.is_litter(name)}
    if added := sorted(archive.sizes.keys() - {MANIFEST, *sums}):
        raise BackupError(f"The backup was altered: {added[0]!r} was added to it.")
    for name, digest in sums.items():
        if archive.digest(name) != digest:
            raise BackupError(f"The backup was altered: {name!r} does not match its checksum.")
    models, described = schema.tables_at(steps), manifest["tables"]
    for name in sorted({*models, *described}):
        present = name in models and name in described and table_file(name) in sums
        if not present or described[name]["columns"] != tables.columns(models[name]):
            raise BackupError(f"The backup's table {name!r} is not as its migrations describe it.")
    last_ids = {name: int(described[name]["last_id"]) for name in models}
    uploads = [name for name in sums if name.startswith(UPLOADS)]
    return Checked(archive, str(manifest["made_at"]), steps, models, last_ids, uploads)
