"""Opens a zip file that came from elsewhere. Nothing in it is trusted, and nothing is unpacked to disk."""

import hashlib
import stat
import zipfile
import zlib
from pathlib import Path
from typing import IO

from django.template.defaultfilters import filesizeformat

DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, OSError)


class BadZip(Exception):
    """The cause, in a sentence for whoever gave the file."""


def open_zip(source: Path | IO[bytes], most_bytes: int, most_files: int) -> zipfile.ZipFile:
    """Reading a member stops at its declared size, so the declared sizes bound what is unpacked."""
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
    try:
        with archive.open(name) as member:
            while chunk := member.read(1 << 20):
                found.update(chunk)
    except KeyError:
        raise BadZip(f"The file is incomplete: {name!r} is missing.") from None
    except DAMAGE:
        raise BadZip(f"The file is damaged or was altered: {name!r} cannot be read.") from None
    return found.hexdigest()


def _check(members: list[zipfile.ZipInfo], most_bytes: int, most_files: int) -> None:
    if len(members) > most_files:
        raise BadZip(f"The file holds more than {most_files:,} files.")
    for member in members:
        name = member.orig_filename
        odd = {"", ".", ".."} & set(name.removesuffix("/").split("/")) or set(name) & set("\\:\0")
        if odd or stat.S_ISLNK(member.external_attr >> 16):
            raise BadZip(f"The file has a path that leads outside itself: {name!r}.")
        # Python unpacks the other methods without a bound on memory.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadZip(f"The file was altered: {name!r} is packed in an unknown way.")
    if len({member.filename for member in members}) < len(members):
        raise BadZip("The file was altered: it holds two files of one name.")
    if (size := sum(member.file_size for member in members)) > most_bytes:
        raise BadZip(
            f"The file unpacks to {filesizeformat(size)}, past the limit of {filesizeformat(most_bytes)}."
        )
