"""A disk that can be filled without filling the machine's."""

import errno
import resource
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

SIZE = "400m"


class NoMount(Exception):
    pass


@contextmanager
def _stopped(rig):
    rig.site.stop()
    if rig.postgres:
        rig.postgres.stop()
    yield
    if rig.postgres:
        rig.postgres.start()
    rig.site.start()


@contextmanager
def small_disk(rig):
    """Moves the site's folder and its database to a tmpfs, and gives `filled`. The site ends with it."""
    with tempfile.TemporaryDirectory(prefix="delvekeep-disk-") as name:
        disk = Path(name)
        mount = ["mount", "-t", "tmpfs", "-o", f"size={SIZE},mode=711", "tmpfs", name]
        if subprocess.run(mount, capture_output=True).returncode:
            raise NoMount
        try:
            with _stopped(rig):
                _move(rig.site.folder, disk / "site")
                if rig.postgres:
                    _move(rig.postgres.data, disk / "postgres")
            yield lambda: _filled(disk)
        finally:
            rig.site.stop()
            if rig.postgres:
                rig.postgres.stop()
            subprocess.run(["umount", "--lazy", name], check=True)


def _move(folder, to):
    subprocess.run(["mv", folder, to], check=True)
    folder.symlink_to(to)


@contextmanager
def _filled(disk):
    assert disk.is_mount(), "This would fill a real disk."
    ballast = disk / "ballast"
    try:
        with ballast.open("wb", buffering=0) as file:
            while True:
                file.write(bytes(1 << 20))
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
    yield
    ballast.unlink()


@contextmanager
def no_growth(rig):
    """The stand-in: the server may write to no file, its log included. SQLite calls that an I/O error."""
    pid, kind = rig.site.process.pid, resource.RLIMIT_FSIZE
    soft, hard = resource.prlimit(pid, kind)
    resource.prlimit(pid, kind, (0, hard))
    try:
        yield
    finally:
        resource.prlimit(pid, kind, (soft, hard))
