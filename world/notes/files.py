"""The files of a folder or a zip of notes. None is unpacked by its name, or read until asked for."""

import os
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

from django.conf import settings

from plumbing.zips import MEGABYTE, BadZip, Zip, is_litter
from rules.errors import RuleError

MOST_MB, MOST_FILES = 2048, 50_000
NOTE_ENDINGS = (".md", ".markdown")
# What editors, sync tools and file managers keep beside the notes.
_THEIR_FOLDER = re.compile(r"(?:^|/)(?:\.[^/]*|node_modules|@eaDir|\$RECYCLE\.BIN|logseq/bak)/")
_OTHER_ZIPS = {
    "campaign.json": "a campaign's archive. Import it from My campaigns",
    "backup.json": "a backup of a whole site. Restore it with `delvekeep restore`",
    "word/document.xml": "a Word document. Copy its text, and paste that into a page",
}


@dataclass(frozen=True)
class File:
    """`path` has slashes and composed letters."""

    path: str
    size: int
    _read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_note(self) -> bool:
        return self.path.lower().endswith(NOTE_ENDINGS)

    def read(self, megabytes: int) -> bytes:
        if self.size > megabytes * MEGABYTE:
            raise RuleError(f"It is over {megabytes} MB.")
        try:
            return self._read()
        except BadZip as error:
            raise RuleError(str(error)) from None
        except OSError as error:
            raise RuleError(f"It cannot be read: {error.strerror}.") from None


@contextmanager
def files_at(path: Path) -> Iterator[list[File]]:
    """Of a folder, a zip or one note. They can be read until the block ends."""
    with ExitStack() as held:
        if path.is_dir():
            yield _checked(_in_folder(path.resolve()))
        elif path.name.lower().endswith(NOTE_ENDINGS):
            yield [File(_plain(path.name), path.stat().st_size, path.read_bytes)]
        else:
            yield _checked(_in_zip(held.enter_context(path.open("rb")), held))


def _checked(found: Iterator[File]) -> list[File]:
    try:
        files = list(islice((each for each in found if not _ignored(each)), MOST_FILES + 1))
    except BadZip as error:
        raise RuleError(str(error)) from None
    if len(files) > MOST_FILES:
        raise RuleError(f"That is over {MOST_FILES:,} files. Import one of its folders at a time.")
    if not any(each.is_note for each in files):
        advice = "From Notion, export as Markdown & CSV."
        raise RuleError(f"There are no notes in it: no file's name ends in .md. {advice}")
    return sorted(files, key=lambda each: each.path)


def _ignored(file: File) -> bool:
    hidden = file.name.startswith(("~$", ".#")) or (file.name.startswith(".") and not file.is_note)
    return hidden or is_litter(file.path) or bool(_THEIR_FOLDER.search(file.path))


def _in_zip(source: IO[bytes], held: ExitStack) -> Iterator[File]:
    """Notion puts its export in a zip of zips."""
    packed = Zip(source, "", MOST_MB * MEGABYTE)
    if not all(name.lower().endswith(".zip") for name in packed.sizes):
        yield from _members(packed)
        return
    room = MOST_MB * MEGABYTE
    for name in packed.sizes:
        part = held.enter_context(TemporaryFile(dir=settings.DATA_DIR))  # noqa: SIM115
        part.writelines(packed.chunks(name))
        inner = Zip(part, "", room)
        room -= sum(inner.sizes.values())
        yield from _members(inner)


def _members(packed: Zip) -> Iterator[File]:
    for member, what in _OTHER_ZIPS.items():
        if member in packed.sizes and not any(name.endswith(NOTE_ENDINGS) for name in packed.sizes):
            raise RuleError(f"This is not a zip of notes, but {what}.")
    for name, size in packed.sizes.items():
        yield File(_plain(name), size, partial(packed.read, name, MOST_MB))


def _in_folder(top: Path) -> Iterator[File]:
    folders = [(top, _plain(top.name).lstrip(".") or "Notes")]
    while folders:
        folder, within = folders.pop()
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            yield File(within, 0, partial(_refuse, f"It cannot be read: {error.strerror}."))
            continue
        for entry in entries:
            path = f"{within}/{_plain(entry.name)}"
            if entry.is_dir(follow_symlinks=False):
                folders += [] if _THEIR_FOLDER.search(f"{path}/") else [(Path(entry), path)]
            elif entry.is_file(follow_symlinks=False):
                yield File(path, entry.stat().st_size, Path(entry).read_bytes)
            else:
                yield File(path, 0, partial(_refuse, "It is a link to somewhere else."))


def _refuse(why: str) -> bytes:
    raise RuleError(why)


def _plain(path: str) -> str:
    """A Mac keeps accents apart from their letters, and a name on Linux need not be text at all."""
    text = unicodedata.normalize("NFC", path.encode(errors="replace").decode())
    return re.sub(r"[\0-\x1f\x7f]", " ", text)
