"""Opens a zip file that came from elsewhere. Nothing in it is trusted, and nothing is unpacked to disk."""

import hashlib
import stat
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import IO

from django.template.defaultfilters import filesizeformat

MEGABYTE = 2**20
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)


class BadZip(Exception):
    """The cause, in a sentence for whoever gave the file."""


def open_zip(source: Path | IO[bytes], most_bytes: int, most_files: int) -> zipfile.ZipFile:
    """`digest` and `read` stop at a member's declared size, so those sizes bound what is unpacked."""
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise BadZip("The file is cut short, or is not a zip file.") from None
    try:
        _check(archive.infolist(), most_bytes, most_files)
    except BadZip:
        archive.close()
        raise
    return archive


def digest(archive: zipfile.ZipFile, name: str) -> str:
    """The member's SHA-256. Once this has passed, the member can be read."""
    found = hashlib.sha256()
    for chunk in _chunks(archive, name):
        found.update(chunk)
    return found.hexdigest()


def read(archive: zipfile.ZipFile, name: str, megabytes: int) -> bytes:
    if name in archive.NameToInfo and archive.getinfo(name).file_size > megabytes * MEGABYTE:
        raise BadZip(f"In the file, {name!r} unpacks past the limit of {megabytes} MB.")
    return b"".join(_chunks(archive, name))


def _chunks(archive: zipfile.ZipFile, name: str) -> Iterator[bytes]:
    """A piece at a time, which bounds the memory even if the declared size is a lie."""
    try:
        with archive.open(name) as member:
            while chunk := member.read(MEGABYTE):
                yield chunk
    except KeyError:
        raise BadZip(f"The file is incomplete: {name[:80]!r} is missing.") from None
    except DAMAGE:
        raise BadZip(f"The file is damaged or was altered: {name[:80]!r} cannot be read.") from None


def _check(members: list[zipfile.ZipInfo], most_bytes: int, most_files: int) -> None:
    if len(members) > most_files:
        raise BadZip(f"The file holds more than {most_files:,} files.")
    for member in members:
        name = member.orig_filename
        odd = {"", ".", ".."} & set(name.removesuffix("/").split("/")) or set(name) & set("\\:\0")
        if odd or stat.S_ISLNK(member.external_attr >> 16):
            raise BadZip(f"The file has a path that leads outside itself: {name[:80]!r}.")
        # Python unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadZip(f"The file was altered: {name[:80]!r} is packed in an unknown way.")
    if len({member.filename for member in members}) < len(members):
        raise BadZip("The file was altered: it holds two files of one name.")
    if (size := sum(member.file_size for member in members)) > most_bytes:
        raise BadZip(
            f"The file unpacks to {filesizeformat(size)}, past the limit of {filesizeformat(most_bytes)}."
        )
