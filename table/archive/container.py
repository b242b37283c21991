"""The zip file: a manifest with checksums, the campaign as JSON, and its pictures."""

import hashlib
import json
import re
from collections.abc import Iterable
from typing import IO, Any, NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.conf import settings

from campaign.pictures import MEGABYTE
from campaign.refusal import Refusal
from table import zips

FORMAT = "delvekeep-campaign"
VERSION = 1
MANIFEST, CONTENT = "manifest.json", "campaign.json"
MOST_CONTENT_MB = 200
MOST_MANIFEST_MB = 10
MOST_PICTURE_MB = 20
MOST_FILES = 50_000
_PICTURE = re.compile(r"pictures/[0-9a-f]{64}\.webp")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_DEEPEST = 30


class BadArchive(Refusal):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause} Nothing was imported.", "archive")


def picture_path(name: str) -> str:
    return f"pictures/{name}.webp"


def write(out: IO[bytes], files: Iterable[tuple[str, bytes]]) -> None:
    sums = {}
    with ZipFile(out, "w", ZIP_DEFLATED) as archive:
        for path, data in files:
            archive.writestr(path, data, ZIP_DEFLATED if path == CONTENT else ZIP_STORED)
            sums[path] = hashlib.sha256(data).hexdigest()
        archive.writestr(
            MANIFEST, json.dumps({"format": FORMAT, "version": VERSION, "files": sums}, indent=1)
        )


class Container:
    """An archive being read. No name in it is ever used as a path on disk."""

    def __init__(self, source: IO[bytes]) -> None:
        most = (MOST_CONTENT_MB + MOST_MANIFEST_MB + settings.UPLOAD_QUOTA_MB) * MEGABYTE
        try:
            self._zip = zips.open_zip(source, most, MOST_FILES)
        except zips.BadZip as error:
            raise BadArchive(str(error)) from None
        names = self._zip.namelist()
        self._sums = self._manifest(names)
        for name in names:
            if name not in (MANIFEST, CONTENT) and not _PICTURE.fullmatch(name):
                raise BadArchive(f"The archive holds a file that does not belong in one: {name[:80]!r}.")
        if sorted(names) != sorted([MANIFEST, *self._sums]) or CONTENT not in names:
            raise BadArchive("The archive was altered: its files are not those that its manifest lists.")
        pictures = sum(each.file_size for each in self._zip.infolist() if _PICTURE.fullmatch(each.filename))
        if pictures > settings.UPLOAD_QUOTA_MB * MEGABYTE:
            raise BadArchive(
                f"Its pictures unpack past this site's limit of {settings.UPLOAD_QUOTA_MB:,} MB."
            )

    def content(self) -> Any:
        return _parsed(CONTENT, self._checked(CONTENT, MOST_CONTENT_MB))

    def picture(self, name: str) -> bytes:
        path = picture_path(name)
        if path not in self._sums:
            raise BadArchive(f"The archive lacks a picture that it uses: {name[:80]!r}.")
        if self._sums[path] != name:
            raise BadArchive(f"The archive was altered: {path} is not named by its checksum.")
        return self._checked(path, MOST_PICTURE_MB)

    def _manifest(self, names: list[str]) -> dict[str, Any]:
        found = _parsed(MANIFEST, self._read(MANIFEST, MOST_MANIFEST_MB)) if MANIFEST in names else None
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
        return sums

    def _checked(self, path: str, megabytes: int) -> bytes:
        data = self._read(path, megabytes)
        if hashlib.sha256(data).hexdigest() != self._sums[path]:
            raise BadArchive(f"The archive was altered: {path} does not match its checksum.")
        return data

    def _read(self, path: str, megabytes: int) -> bytes:
        try:
            return zips.read(self._zip, path, megabytes)
        except zips.BadZip as error:
            raise BadArchive(str(error)) from None


def _parsed(path: str, data: bytes) -> Any:
    try:
        value = json.loads(data, parse_constant=_no_constant)
        _check_storable(value, 0)
    except (ValueError, RecursionError) as error:
        raise BadArchive(f"{path} cannot be read: {str(error)[:120]}.") from error
    return value


def _no_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not a number")


def _check_storable(value: Any, depth: int) -> None:
    if depth > _DEEPEST:
        raise ValueError("it is nested too deeply")
    if isinstance(value, str) and _UNSTORABLE.search(value):
        raise ValueError("it holds a character that no text may hold")
    if isinstance(value, int | float) and abs(value) >= 2**63:
        raise ValueError("it holds a number that is too large")
    if isinstance(value, dict | list):
        for each in [*value, *value.values()] if isinstance(value, dict) else value:
            _check_storable(each, depth + 1)
