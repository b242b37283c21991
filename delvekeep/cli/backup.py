import argparse
from pathlib import Path
from zipfile import ZipFile

from django.conf import settings

from delvekeep.backup import schema, write as backup
from delvekeep.cli.console import CommandError, Output
from plumbing import zips


def run(args: argparse.Namespace) -> Output:
    path = args.file.resolve()
    _check_target(path)
    if not schema.holds_data():
        raise CommandError(
            "This site has no accounts or campaigns to back up. Check DELVEKEEP_DATA and DATABASE_URL."
        )
    backup.write(path)
    size = path.stat().st_size
    return Output(f"Backed up the site to {path} ({size:,} bytes).", {"file": str(path), "bytes": size})


def _check_target(path: Path) -> None:
    if not path.parent.is_dir():
        raise CommandError(f"There is no folder {path.parent}.")
    if path.is_relative_to(Path(settings.MEDIA_ROOT).resolve()):
        raise CommandError("A backup cannot go among the uploads that it holds. Choose another folder.")
    if path.exists() and not (path.is_file() and _is_backup_or_empty(path)):
        raise CommandError(f"{path} exists and is not a backup. Choose another name.")


def _is_backup_or_empty(path: Path) -> bool:
    """A campaign's archive is a zip too, and so is a word processor's file."""
    try:
        with ZipFile(path) as archive:
            return backup.MANIFEST in archive.namelist()
    except zips.DAMAGE:
        return path.stat().st_size == 0
