"""What a site in a container checks before it serves."""

import tempfile
from pathlib import Path

from django.conf import settings

from delvekeep.cli.console import CommandError


def check_folders() -> None:
    folders = {"DELVEKEEP_DATA": settings.DATA_DIR, "DELVEKEEP_BACKUP_DIR": settings.BACKUP_DIR}
    for name, folder in folders.items():
        if not _on_a_volume(folder):
            raise CommandError(
                f"{name} is {folder}, which would be lost with this container. Mount a volume there."
            )
    try:
        settings.BACKUP_DIR.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.BACKUP_DIR).close()
    except OSError as error:
        raise CommandError(
            f"Cannot write to the folder in DELVEKEEP_BACKUP_DIR: {error.strerror}. "
            "On the host, give it to the site's user: sudo chown 10001 FOLDER"
        ) from None


def _on_a_volume(folder: Path) -> bool:
    *below_the_root, _ = folder, *folder.parents
    return any(each.is_mount() for each in below_the_root)
