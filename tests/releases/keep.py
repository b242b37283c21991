"""`python -m tests.releases.keep` stores what this version writes, for every later one to open."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from delvekeep import __version__
from delvekeep.cli import main
from delvekeep.cli.startup import ready_site


def keep(site, kept):
    with ready_site():
        # Models can be imported only once Django is set up.
        from delvekeep import demo  # noqa: PLC0415
        from delvekeep.demo import pool  # noqa: PLC0415

        campaigns = [demo.build().campaign, pool.build().campaign]
    kept.mkdir()
    for number in campaigns:
        assert main(["export", str(number), str(kept / f"campaign-{number}.zip")]) == 0
    assert main(["backup", str(kept / "backup.zip")]) == 0
    database = site / "delvekeep.sqlite3"
    with closing(sqlite3.connect(database)) as tidied:
        tidied.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")
    with ZipFile(kept / "data-folder.zip", "w", ZIP_DEFLATED) as folder:
        for path in [database, *site.glob("uploads/**/*.webp")]:
            folder.write(path, path.relative_to(site))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.pop("DATABASE_URL", None)
        os.environ |= {"DELVEKEEP_DATA": scratch, "DELVEKEEP_DICE_SEED": "1"}
        keep(Path(scratch), Path(__file__).parent / __version__)
