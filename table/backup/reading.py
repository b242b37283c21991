"""Checks every byte of a backup before anything is written."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from django.db.models import Model

from table import zips
from table.backup import schema, tables
from table.backup.schema import BackupError, Step
from table.backup.writing import FORMAT, MANIFEST, UPLOADS, VERSION, table_file

MOST_FILES = 1_000_000
MOST_MANIFEST_MB = 256
NOT_A_BACKUP = "The file is not a backup of a Delvekeep site. A campaign's export is imported in the browser."


@dataclass(frozen=True)
class Checked:
    archive: ZipFile
    made_at: str
    steps: set[Step]
    models: dict[str, type[Model]]
    last_ids: dict[str, int]
    uploads: list[str]


@contextmanager
def checked(path: Path, most_bytes: int) -> Iterator[Checked]:
    try:
        with zips.open_zip(path, most_bytes, MOST_FILES) as archive:
            try:
                backup = _check(archive, _manifest(archive))
            except (KeyError, TypeError, ValueError, AttributeError, OverflowError, RecursionError):
                raise BackupError(f"The backup was altered: {MANIFEST} makes no sense.") from None
            yield backup
    except zips.BadZip as error:
        raise BackupError(str(error)) from None


def _manifest(archive: ZipFile) -> Any:
    if MANIFEST not in archive.namelist():
        raise BackupError(NOT_A_BACKUP)
    manifest = json.loads(zips.read(archive, MANIFEST, MOST_MANIFEST_MB))
    if manifest["format"] != FORMAT:
        raise BackupError(NOT_A_BACKUP)
    if manifest["version"] > VERSION:
        raise BackupError("The backup comes from a newer version of Delvekeep. Upgrade Delvekeep to use it.")
    if archive.comment != zips.digest(archive, MANIFEST).encode():
        raise BackupError(f"The backup was altered or cut short: {MANIFEST} does not match its checksum.")
    return manifest


def _check(archive: ZipFile, manifest: Any) -> Checked:
    steps = {(str(app), str(name)) for app, name in manifest["migrations"]}
    schema.refuse_newer(steps, "The backup")
    if gaps := schema.skipped(steps):
        raise BackupError(f"The backup was altered: it skips the migration {'.'.join(gaps[0])}.")
    if added := sorted(set(archive.namelist()) - {MANIFEST, *manifest["files"]}):
        raise BackupError(f"The backup was altered: {added[0]!r} was added to it.")
    for name, digest in manifest["files"].items():
        if zips.digest(archive, name) != digest:
            raise BackupError(f"The backup was altered: {name!r} does not match its checksum.")
    models, described = schema.tables_at(steps), manifest["tables"]
    for name in sorted({*models, *described}):
        present = name in models and name in described and table_file(name) in manifest["files"]
        if not present or described[name]["columns"] != tables.columns(models[name]):
            raise BackupError(f"The backup's table {name!r} is not as its migrations describe it.")
    last_ids = {name: int(described[name]["last_id"]) for name in models}
    uploads = [name for name in manifest["files"] if name.startswith(UPLOADS)]
    return Checked(archive, str(manifest["made_at"]), steps, models, last_ids, uploads)
