"""Writes a backup: a zip of tables, uploads and a manifest with the digest of each."""

import hashlib
import json
import os
import zipfile
from collections.abc import Iterable
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import Any

from django.conf import settings
from django.utils import timezone

from delvekeep.backup import schema, tables
from plumbing import batches, disk, zips

FORMAT = "delvekeep-backup"
VERSION = 1
MANIFEST = "backup.json"
UPLOADS = "uploads/"
CHUNK = 1 << 20


def table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


def write(path: Path) -> dict[str, Any]:
    """Returns the manifest."""
    with disk.whole_or_nothing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = _fill(archive)
        archive.comment = _add(archive, MANIFEST, [json.dumps(manifest, indent=1).encode()]).encode()
    return manifest


def _fill(archive: zipfile.ZipFile) -> dict[str, Any]:
    files, described = {}, {}
    with disk.scratch() as spare:
        # Held on both sides of the snapshot's first read, to catch files that go or come around then.
        uploads = _hold_uploads(spare, {})
        with batches.snapshot():
            steps = schema.applied()
            uploads = _hold_uploads(spare, uploads)
            for name, model in sorted(schema.tables_at(steps).items()):
                files[table_file(name)] = _add(archive, table_file(name), tables.lines(model))
                described[name] = {"columns": tables.columns(model), "last_id": tables.last_id(model)}
        for name, source in sorted(uploads.items()):
            if source.exists():
                with source.open("rb") as file:
                    files[name] = _add(archive, name, iter(partial(file.read, CHUNK), b""))
    return {
        "format": FORMAT,
        "version": VERSION,
        "made_by": version("delvekeep"),
        "made_at": timezone.now().isoformat(timespec="seconds"),
        "migrations": sorted(steps),
        "tables": described,
        "files": files,
    }


def _hold_uploads(spare: Path, held: dict[str, Path]) -> dict[str, Path]:
    root, held = Path(settings.MEDIA_ROOT), dict(held)
    for folder, _, names in os.walk(root):
        for path in (Path(folder, name) for name in names):
            name = UPLOADS + path.relative_to(root).as_posix()
            if name not in held and not zips.is_litter(name):
                held[name] = disk.held(path, spare / str(len(held)))
    return held


def _add(archive: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()
