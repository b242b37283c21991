"""Reads a zip file that came from elsewhere, perhaps unzipped and zipped again. Nothing in it is trusted."""

import hashlib
import lzma
import re
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from rules.text import encoding_of_names

MEGABYTE = 2**20
_CHUNK = MEGABYTE // 4
# Far more than prose, dice or pictures can be packed by.
MOST_RATIO = 100
DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, ValueError, RuntimeError, OSError)
# Python bounds what it unpacks only for the first two, so the others are fed a little at a time.
_STEPS = {
    zipfile.ZIP_STORED: _CHUNK,
    zipfile.ZIP_DEFLATED: _CHUNK,
    zipfile.ZIP_LZMA: 1024,
    zipfile.ZIP_BZIP2: 32,
}
_LITTER = re.compile(
    r"(^|/)(__MACOSX/|\._|(\.DS_Store|Thumbs\.db|desktop\.ini|\.directory)$)|:Zone\.Identifier$",
    re.IGNORECASE,
)
_ENCRYPTED, _IN_UTF8 = 1, 0x800


class BadZip(Exception):
    """The cause, in a sentence for whoever gave the file."""


def is_litter(name: str) -> bool:
    """What a file manager leaves in the folders that it opens."""
    return bool(_LITTER.search(name))


def allowance(packed: int, floor: int) -> int:
    """The most that a file may unpack to. Past `floor`, a bomb is told by how tightly it is packed."""
    return max(floor, packed * MOST_RATIO)


class Zip:
    """Its files, by their paths from the folder that holds `manifest`: none without it, all if it is ""."""

    def __init__(self, source: IO[bytes], manifest: str, most_bytes: int) -> None:
        try:
            self._zip = zipfile.ZipFile(source)
            # Finder and Explorer do not say how they spell names.
            unmarked = (each.orig_filename for each in self._zip.infolist() if not each.flag_bits & _IN_UTF8)
            if names := "\n".join(name for name in unmarked if not name.isascii()):
                self._zip = zipfile.ZipFile(
                    source, metadata_encoding=encoding_of_names(names.encode("cp437"))
                )
        except (zipfile.BadZipFile, ValueError, NotImplementedError):
            raise BadZip("The file is cut short, or is not a zip file.") from None
        self.comment = self._zip.comment
        self._everything = _files(self._zip.infolist())
        self._members = _beside(manifest, self._everything) if manifest else self._everything
        # A file is never read past its declared size.
        self.sizes = {name: member.file_size for name, member in self._members.items()}
        if (size := sum(self.sizes.values())) > most_bytes:
            raise BadZip(f"The file unpacks to {_in_words(size)}, past the limit of {_in_words(most_bytes)}.")

    def holds(self, filename: str) -> bool:
        """In any folder. For telling someone what they gave instead."""
        return any(Path(name).match(filename) for name in self._everything)

    def digest(self, name: str) -> str:
        """Its SHA-256. Once this has passed, the file can be read."""
        found = hashlib.sha256()
        for chunk in self.chunks(name):
            found.update(chunk)
        return found.hexdigest()

    def read(self, name: str, megabytes: int) -> bytes:
        if self.sizes.get(name, 0) > megabytes * MEGABYTE:
            raise BadZip(f"In the file, {name!r} unpacks past the limit of {megabytes} MB.")
        return b"".join(self.chunks(name))

    def lines(self, name: str) -> Iterator[bytes]:
        begun: list[bytes] = []
        for chunk in self.chunks(name):
            *ends, rest = chunk.split(b"\n")
            for end in ends:
                yield b"".join([*begun, end])
                begun = []
            begun.append(rest)
        if last := b"".join(begun):
            yield last

    def chunks(self, name: str) -> Iterator[bytes]:
        """A piece at a time, which bounds the memory even if the declared size is a lie."""
        member = self._members.get(name)
        if member is None:
            raise BadZip(f"The file is incomplete: {name[:80]!r} is missing.")
        if member.flag_bits & _ENCRYPTED:
            raise BadZip("The file is locked with a password. Zip it again without one.")
        if member.compress_type not in _STEPS:
            raise BadZip(
                f"In the file, {name[:80]!r} is packed by a method that cannot be read here. "
                "Zip it again with the usual one, Deflate."
            )
        step, piece = _STEPS[member.compress_type], bytearray()
        try:
            with self._zip.open(member) as file:
                file.MIN_READ_SIZE = step  # type: ignore[attr-defined]
                while more := file.read1(step):  # type: ignore[attr-defined]
                    piece += more
                    while len(piece) >= _CHUNK:
                        yield bytes(piece[:_CHUNK])
                        del piece[:_CHUNK]
            if piece:
                yield bytes(piece)
        except DAMAGE:
            raise BadZip(f"The file is damaged or was altered: {name[:80]!r} cannot be read.") from None


def _in_words(size: int) -> str:
    """Django's own wording needs its settings, which a command without a database never loads."""
    power = min(max(size.bit_length() - 1, 10) // 10, 4)
    return f"{size / 1024**power:,.1f}\xa0{'KMGT'[power - 1]}B"


def _files(members: list[zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    found = {}
    for member in members:
        path = member.orig_filename.replace("\\", "/")
        name = "/".join(part for part in path.split("/") if part not in ("", "."))
        if not name or path.endswith("/") or stat.S_ISDIR(member.external_attr >> 16) or is_litter(name):
            continue
        if (
            re.match(r"(?:[A-Za-z]:)?/", path)
            or ".." in name.split("/")
            or stat.S_ISLNK(member.external_attr >> 16)
        ):
            raise _leads_outside(path)
        if name in found:
            raise BadZip(f"The file was altered: it holds two files named {name[:80]!r}.")
        found[name] = member
    return found


def _beside(manifest: str, files: dict[str, zipfile.ZipInfo]) -> dict[str, zipfile.ZipInfo]:
    tops = sorted((name.removesuffix(manifest) for name in files if Path(name).name == manifest), key=len)
    if not tops:
        return {}
    top = tops[0]
    if not all(other.startswith(top) for other in tops):
        raise BadZip(f"The file holds several folders with a {manifest}. Zip one of them alone.")
    found = {}
    for name, member in files.items():
        if not name.startswith(top):
            raise BadZip(
                f"The file holds {name[:80]!r} beside the folder {top[:80]!r}. Zip the folder alone."
            )
        inside = name.removeprefix(top)
        # On Windows a colon names a drive.
        if set(inside) & set(":\0"):
            raise _leads_outside(name)
        found[inside] = member
    return found


def _leads_outside(path: str) -> BadZip:
    return BadZip(f"The file has a path that leads outside itself: {path[:80]!r}.")
