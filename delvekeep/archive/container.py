"""The zip file: a manifest with checksums, the campaign as JSON, and its pictures."""

import hashlib
import json
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from django.conf import settings
from django.template.defaultfilters import filesizeformat
from django.utils import timezone

from campaign.engine.refusal import Refusal
from plumbing import zips

FORMAT = "delvekeep-campaign"
VERSION = 2
MANIFEST, CONTENT = "manifest.json", "campaign.json"
# Any archive may unpack to this much, and a large one to more: see `zips.allowance`.
ALWAYS_ALLOWED = 2 * 2**30
# More than 6,000 pixels a side take with no compression at all.
MOST_PICTURE_MB = 140
_PICTURE = re.compile(r"pictures/[0-9a-f]{64}\.webp")


class BadArchive(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Nothing was imported.", "archive")


def picture_path(name: str) -> str:
    return f"pictures/{name}.webp"


def write(out: IO[bytes], files: Iterable[tuple[str, Iterable[bytes]]], packed: bool = True) -> bool:
    """Returns whether the file is packed loosely enough that no reader takes it for a bomb."""
    sums = {}
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for path, chunks in files:
            entry, digest = ZipInfo(path, timezone.now().timetuple()[:6]), hashlib.sha256()
            entry.compress_type = ZIP_DEFLATED if packed and path == CONTENT else ZIP_STORED
            with archive.open(entry, "w", force_zip64=path == CONTENT) as member:
                for chunk in chunks:
                    digest.update(chunk)
                    member.write(chunk)
            sums[path] = digest.hexdigest()
        manifest = {"format": FORMAT, "version": VERSION, "files": sums}
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(each.file_size for each in archive.infolist()) <= zips.allowance(out.tell(), ALWAYS_ALLOWED)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except zips.BadZip as error:
        raise BadArchive(str(error)) from None


class Container:
    """An archive being read. Opening one reads only its list of files and its manifest."""

    def __init__(self, source: IO[bytes]) -> None:
        most_bytes = zips.allowance(source.seek(0, os.SEEK_END), ALWAYS_ALLOWED)
        with _refusing():
            self._zip = zips.Zip(source, MANIFEST, most_bytes)
            self.version, self._sums = self._manifest()
        self.sizes = self._zip.sizes
        for name in self.sizes:
            if name not in (MANIFEST, CONTENT) and not _PICTURE.fullmatch(name):
                raise BadArchive(f"The archive holds a file that does not belong in one: {name[:80]!r}.")
        if missing := {CONTENT, *self._sums} - self.sizes.keys():
            raise BadArchive(f"The archive is incomplete: {min(missing)[:80]!r} is missing.")
        if added := self.sizes.keys() - {MANIFEST, *self._sums}:
            raise BadArchive(f"The archive was altered: {min(added)!r} was added to it.")
        # The rows are on the disk as they wait, in the database, and in its indexes.
        needed = sum(self.sizes.values()) + 2 * self.sizes[CONTENT]
        if needed > shutil.disk_usage(settings.DATA_DIR).free:
            raise BadArchive(
                f"The archive needs {filesizeformat(needed)}, and this site's disk lacks the room."
            )

    def content(self) -> Iterator[bytes]:
        with _refusing():
            self._compare(CONTENT, self._zip.digest(CONTENT))
            yield from self._zip.chunks(CONTENT)

    def picture(self, name: str) -> bytes:
        path = picture_path(name)
        if path not in self._sums:
            raise BadArchive(f"The archive lacks a picture that it uses: {name[:80]!r}.")
        if self._sums[path] != name:
            raise BadArchive(f"The archive was altered: {path} is not named by its checksum.")
        with _refusing():
            data = self._zip.read(path, MOST_PICTURE_MB)
        self._compare(path, hashlib.sha256(data).hexdigest())
        return data

    def _compare(self, path: str, digest: str) -> None:
        if digest != self._sums[path]:
            raise BadArchive(f"The archive was altered: {path} does not match its checksum.")

    def _manifest(self) -> tuple[int, dict[str, Any]]:
        if MANIFEST not in self._zip.sizes:
            raise BadArchive(self._what_it_is())
        try:
            found = json.loads(self._zip.read(MANIFEST, 10 + len(self._zip.sizes) // 1000))
        except (ValueError, RecursionError):
            raise BadArchive("The archive's manifest is damaged.") from None
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            raise BadArchive("That is not a campaign archive: it has no Delvekeep manifest.")
        version, sums = found.get("version"), found.get("files")
        if type(version) is int and version > VERSION:
            raise BadArchive(
                f"The archive is too new: its format is {version}, and this site reads up to {VERSION}. "
                "Upgrade Delvekeep first."
            )
        if type(version) is not int or version < 1 or not isinstance(sums, dict):
            raise BadArchive("The archive's manifest is damaged.")
        return version, sums

    def _what_it_is(self) -> str:
        if self._zip.holds("backup.json"):
            return "That is a backup of a whole site, which its owner restores with the command line."
        if self._zip.holds(CONTENT):
            return f"The archive is incomplete: {MANIFEST!r} is missing."
        if self._zip.holds("*.zip"):
            return "The file holds another zip file. Unzip it, and import that one."
        return "That is not a campaign archive: it has no Delvekeep manifest."
