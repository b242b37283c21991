"""The backups that the site takes and keeps by itself."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from delvekeep.backup import write
from plumbing import disk

KINDS = {"nightly": "Nightly", "manual": "On request", "upgrade": "Before an upgrade"}
STAMP = "%Y%m%d-%H%M%S"
NAME = re.compile(rf"delvekeep-(\d{{8}}-\d{{6}})-({'|'.join(KINDS)})\.zip")


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    kind: str
    size: int

    @property
    def label(self) -> str:
        return KINDS[self.kind]


def kept() -> list[Backup]:
    """Newest first. Files under any other name are someone's own, and are never listed or removed."""
    backups = [
        Backup(path, datetime.strptime(name[1], STAMP).replace(tzinfo=UTC), name[2], path.stat().st_size)
        for path in settings.BACKUP_DIR.glob("*.zip")
        if (name := NAME.fullmatch(path.name))
    ]
    return sorted(backups, key=lambda each: each.at, reverse=True)


def take(kind: str) -> Path:
    """Each kind is thinned apart, so that a run of requests never pushes out the nightly ones."""
    folder = settings.BACKUP_DIR
    disk.make_folder(folder)
    disk.remove_unfinished(folder)
    path = folder / f"delvekeep-{timezone.now():{STAMP}}-{kind}.zip"
    write.write(path)
    older = [each for each in kept() if each.kind == kind and each.path != path]
    for backup in older[max(settings.BACKUPS_KEPT - 1, 0) :]:
        backup.path.unlink(missing_ok=True)
    return path
