"""Writes a backup: a zip of tables, uploads and a manifest with the digest of each."""

import hashlib
import json
import os
import tempfile
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib.metadata import version
from pathlib import Path
from typing import IO, Any

from django.conf import settings
from django.utils import timezone

from table.backup import schema, tables

FORMAT = "delvekeep-backup"
VERSION = 1
MANIFEST = "backup.json"
UPLOADS = "uploads/"
CHUNK = 1 << 20
UNFINISHED = ".unfinished-"


def table_file(table: str) -> str:
    return f"tables/{table}.jsonl"


def write(path: Path) -> dict[str, Any]:
    """Returns the manifest."""
    with whole_or_nothing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        manifest = _fill(archive)
        archive.comment = _add(archive, MANIFEST, [json.dumps(manifest, indent=1).encode()]).encode()
    return manifest


@contextmanager
def whole_or_nothing(path: Path) -> Iterator[IO[bytes]]:
    """The file takes its name only once it is complete, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=UNFINISHED)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            yield file
            file.flush()
            os.fsync(descriptor)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def _fill(archive: zipfile.ZipFile) -> dict[str, Any]:
    files, described = {}, {}
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=UNFINISHED) as spare:
        # Held on both sides of the snapshot's first read, to catch files that go or come around then.
        uploads = _hold_uploads(Path(spare), {})
        with tables.snapshot():
            steps = schema.applied()
            uploads = _hold_uploads(Path(spare), uploads)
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
    """A hard link keeps a picture that is deleted while the backup runs."""
    root, held = Path(settings.MEDIA_ROOT), dict(held)
    for folder, _, names in os.walk(root):
        for path in (Path(folder, name) for name in names):
            name = UPLOADS + path.relative_to(root).as_posix()
            if name not in held:
                link, held[name] = spare / str(len(held)), path
                # Where the disk has no hard links, the file is read in place.
                with suppress(OSError):
                    link.hardlink_to(path)
                    held[name] = link
    return held


def _add(archive: zipfile.ZipFile, name: str, chunks: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            digest.update(chunk)
            member.write(chunk)
    return digest.hexdigest()
