"""Checked rows wait on the disk, because an archive's tables may come in any order."""

import pickle
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from django.conf import settings

from delvekeep.archive.tables import Row
from plumbing.batches import batches


class Spool(ExitStack):
    """Its files have no names, so nothing else can write to them and even a crash leaves none behind."""

    def __init__(self) -> None:
        super().__init__()
        self._files: dict[str, IO[bytes]] = {}
        self.count = 0

    def add(self, table: str, row: Row) -> None:
        if table not in self._files:
            self._files[table] = self.enter_context(tempfile.TemporaryFile(dir=settings.DATA_DIR))  # noqa: SIM115
        pickle.dump(row, self._files[table])
        self.count += 1

    def batches(self, table: str) -> Iterator[list[Row]]:
        for batch in batches(self._sized(table), lambda pair: pair[1]):
            yield [row for row, _ in batch]

    def _sized(self, table: str) -> Iterator[tuple[Row, int]]:
        if file := self._files.get(table):
            end = file.seek(0, 2)
            file.seek(0)
            while (start := file.tell()) < end:
                yield pickle.load(file), file.tell() - start
