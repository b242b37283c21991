"""Files that are whole and on the disk once they have their names. It loads before Django is set up."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import IO

from django.conf import settings
from django.utils import timezone

UNFINISHED = ".unfinished-"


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
        sync_names(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def make_folder(path: Path) -> None:
    if not path.is_dir():
        make_folder(path.parent)
        path.mkdir(mode=0o700, exist_ok=True)
        sync_names(path.parent)


def sync_names(folder: Path) -> None:
    # Windows cannot open a folder, and some network disks cannot sync one.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


@contextmanager
def scratch() -> Iterator[Path]:
    """In the data folder, since the system's own for temporary files is often in memory."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR, prefix=UNFINISHED) as folder:
        yield Path(folder)


def held(path: Path, link: Path) -> Path:
    """A hard link keeps a file that is deleted meanwhile. Where the disk has none, it is read in place."""
    try:
        link.hardlink_to(path)
    except OSError:
        return path
    return link


def remove_stale(folder: Path, pattern: str, age: timedelta) -> None:
    oldest = (timezone.now() - age).timestamp()
    for path in folder.glob(pattern):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < oldest:
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)


def remove_unfinished(folder: Path) -> None:
    """What a process left behind when it was killed."""
    remove_stale(folder, f"{UNFINISHED}*", timedelta(days=1))
