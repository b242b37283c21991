"""The folder that holds a site's files, which only its owner may read."""

import os
import secrets
import stat
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs
from django.core.exceptions import ImproperlyConfigured

from delvekeep import environment as env
from plumbing import disk

OTHERS = 0o077
# The folder may hold someone's own files too, and those are left as they are.
PRIVATE = ("delvekeep.sqlite3*", "secret-key", "uploads", "exports", "backups")


def prepare() -> Path:
    """Every process of a site comes through here as its settings load, before it writes anything."""
    os.umask(OTHERS)
    named = env.text("DELVEKEEP_DATA") or platformdirs.user_data_dir("delvekeep", appauthor=False)
    folder = Path(named).expanduser().absolute()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {folder}: {error.strerror}. Name another with DELVEKEEP_DATA."
        ) from None
    for path in [folder, *(found for pattern in PRIVATE for found in folder.glob(pattern))]:
        _close_to_others(path)
    return folder


def _close_to_others(path: Path) -> None:
    # Some disks have no permissions, and SQLite's side files come and go.
    with suppress(OSError):
        mode = stat.S_IMODE(path.stat().st_mode)
        # A sticky folder, like the system's temporary one, is everyone's on purpose.
        if mode & OTHERS and not mode & stat.S_ISVTX:
            path.chmod(mode & ~OTHERS)


def secret_key(folder: Path) -> str:
    if key := env.text("DELVEKEEP_SECRET_KEY"):
        return key
    path = folder / "secret-key"
    if not path.exists():
        write_once(path, secrets.token_urlsafe(50))
    if key := path.read_text(encoding="utf-8").strip():
        return key
    raise ImproperlyConfigured(f"{path} is empty. Delete it and a new key is made; everyone signs in again.")


def write_once(path: Path, content: str) -> None:
    """Link a finished private file into place, so that processes starting together all read the same one."""
    handle, name = tempfile.mkstemp(dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        path.hardlink_to(draft)
    except OSError:
        # Either another process won, or the file system has no hard links.
        if not path.exists():
            draft.rename(path)
    finally:
        draft.unlink(missing_ok=True)
    # The folder may be as new as the file.
    for folder in (path.parent, path.parent.parent):
        disk.sync_names(folder)
