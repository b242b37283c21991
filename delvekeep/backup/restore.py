"""Puts a checked backup onto an empty site."""

from pathlib import Path

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection, transaction

from delvekeep.backup import schema, tables, write
from delvekeep.backup.read import Checked, checked
from delvekeep.backup.schema import BackupError
from plumbing import disk

_MISSHAPEN = (ValidationError, ValueError, TypeError, OverflowError, RecursionError)


def restore(path: Path, most_bytes: int | None = None) -> Checked:
    schema.refuse_newer(schema.applied(), "This site's database")
    if schema.holds_data():
        raise BackupError(
            "This site already has accounts or campaigns, and a restore needs an empty one. "
            "Point DELVEKEEP_DATA at a new folder, or DATABASE_URL at a new database."
        )
    with checked(path, most_bytes) as backup:
        schema.rebuild(backup.steps)
        _load(backup)
    if schema.behind():
        schema.migrate()
    return backup


def _load(backup: Checked) -> None:
    added: list[Path] = []
    try:
        with transaction.atomic():
            _load_rows(backup)
            for name in backup.uploads:
                target = Path(settings.MEDIA_ROOT, name.removeprefix(write.UPLOADS))
                disk.make_folder(target.parent)
                if not target.exists():
                    added.append(target)
                with disk.whole_or_nothing(target) as file:
                    file.writelines(backup.archive.chunks(name))
    except BaseException:
        for path in added:
            path.unlink(missing_ok=True)
        raise


def _load_rows(backup: Checked) -> None:
    # Foreign keys are checked at the end of a transaction, so the order of the tables does not matter.
    try:
        for model in backup.models.values():
            tables.clear(model)
        for name, model in backup.models.items():
            tables.insert(model, backup.archive.lines(write.table_file(name)))
            tables.continue_ids(model, backup.last_ids[name])
        connection.check_constraints()
    except (DataError, IntegrityError, *_MISSHAPEN) as error:
        cause = str(error).partition("\n")[0][:200]
        raise BackupError(f"The backup's rows do not fit this database, so none was kept: {cause}") from None
