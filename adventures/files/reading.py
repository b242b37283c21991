"""One reader for every kind of adventure file, which it tells apart by content. It needs no database."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass, field, replace
from io import SEEK_END, BytesIO
from pathlib import PurePosixPath
from typing import IO

from adventures.files.stories import HTML, story_in, with_plain_numbers
from plumbing.zips import MEGABYTE, BadZip, Zip
from rules.adventures import companion
from rules.adventures.companion import Companion
from rules.adventures.markdown_file import read_marked
from rules.adventures.one_page import read_one_page
from rules.adventures.picture_links import is_picture
from rules.adventures.stories.notes import Note
from rules.adventures.values import Adventure
from rules.errors import RuleError
from rules.names import MAX_NAME, quoted
from rules.text import decode

MOST_ZIP_MB = 500
MOST_TEXT_MB = 16
MOST_PICTURES = 300
MOST_FILES = 5_000

_AS_MARKDOWN = "Save it as Markdown, with ## before each place."
_A_PICTURE = "a picture. Start an adventure and give it this as its map, or zip it with the Markdown."
_BY_FIRST_BYTES = {
    rb"%PDF-": f"a PDF. {_AS_MARKDOWN} If its paragraphs are numbered, copy its text and paste that.",
    rb"\{\\rtf|\xd0\xcf\x11\xe0": f"a word processor's document. {_AS_MARKDOWN}",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|\0\0\0.ftyp": _A_PICTURE,
    rb"Rar!\x1a|7z\xbc\xaf|\x1f\x8b": "packed in a way that cannot be read here. Make it a zip.",
}
_BY_FORMAT = {
    "character": "a character file. Upload it under Party, Characters.",
    "homebrew": "a set of homebrew. Load it under Homebrew.",
    "adventure": "only the map and the needs of one. Upload the whole zip.",
    "campaign": "a campaign's archive. Import it from the list of campaigns.",
    "backup": "a backup of a whole site. Restore it with `delvekeep restore`.",
}
_BY_MEMBER = {
    "campaign.json": _BY_FORMAT["campaign"],
    "backup.json": _BY_FORMAT["backup"],
    "word/document.xml": f"a word processor's document. {_AS_MARKDOWN}",
    "xl/workbook.xml": "a spreadsheet. Load it as a random table.",
    "content.xml": f"an office document. {_AS_MARKDOWN}",
}
_JSON = re.compile(r'\s*+(?:\{\s*+(?:["}]|$)|\[\s*+[{"])')
_PASTED_JSON = re.compile(r'\s*+(?:```(?:json)?|//.*)\n(?=\s*+\{\s*+")', re.IGNORECASE)
_FORMAT = re.compile(rf'"format"\s*+:\s*+"delvekeep-({"|".join(_BY_FORMAT)})"')
_TWINE_JSON = re.compile(r'"passages"\s*+:\s*+[\[{]')
_SUFFIXES = ((".md", ".markdown"), (".twee", ".tw"), (".txt",), (".json",), (".html", ".htm"), (".pdf",))
_ABOUT = re.compile(r"(?:^|/)(?:readme|licen[cs]e)\.\w+$", re.IGNORECASE)


class Folder:
    """A zip's files, by paths from the Markdown's folder, however the zip's maker spelt them."""

    def __init__(self, packed: Zip, top: str) -> None:
        self._packed, self._top = packed, _folded(top)
        self.pictures = [name for name in packed.sizes if is_picture(name)]
        self._by_path = {_folded(name): name for name in packed.sizes}
        self._by_name = defaultdict(list)
        for path, name in self._by_path.items():
            self._by_name[posixpath.basename(path)].append(name)

    def find(self, path: str) -> str:
        """Obsidian gives only a file's name, wherever it lies."""
        path = unicodedata.normalize("NFC", path).casefold()
        alike = self._by_name.get(posixpath.basename(path), [])
        exact = self._by_path.get(posixpath.normpath(posixpath.join(self._top, path)))
        ending = [name for name in alike if f"/{_folded(name)}".endswith(f"/{path}")] or alike
        if not exact and ending[1:]:
            raise RuleError(f"The zip holds several pictures called {quoted(path)}. Give the folder of one.")
        return exact or next(iter(ending), "")

    def read(self, name: str, megabytes: int) -> bytes:
        try:
            return self._packed.read(name, megabytes)
        except BadZip as error:
            raise RuleError(str(error)) from None


@dataclass(frozen=True)
class AdventureFile:
    """`folder` can be read for as long as the file is open."""

    adventure: Adventure
    companion: Companion = field(default_factory=Companion)
    folder: Folder | None = None
    # Whether its Markdown came out of a zip with a map, and is here without it.
    lost_its_map: bool = False
    # For the author of a Twine story or of numbered paragraphs. `stories.notes.in_sentences` words them.
    notes: tuple[Note, ...] = ()


def read_file(source: IO[bytes], name: str = "", story: str = "") -> AdventureFile:
    """`name` only gives a title to an adventure that has none. `story` names one in a Twine archive."""
    size = source.seek(0, SEEK_END)
    source.seek(0)
    is_zip = source.read(4) in (b"PK\3\4", b"PK\5\6")
    source.seek(0)
    if not is_zip:
        return _read_text(source.read(MOST_TEXT_MB * MEGABYTE + 1), name, Companion(), story)
    if size > MOST_ZIP_MB * MEGABYTE:
        raise RuleError(f"An adventure's zip can be up to {MOST_ZIP_MB} MB.")
    try:
        return _read_zip(Zip(source, "", MOST_ZIP_MB * MEGABYTE), story)
    except BadZip as error:
        raise RuleError(str(error)) from None


def read_pasted(text: str, name: str = "", story: str = "") -> AdventureFile:
    """Any kind of text that a file could hold."""
    if not text.strip():
        raise RuleError("Paste the adventure's text first.")
    # The mark leaves no doubt of the encoding.
    return read_file(BytesIO(with_plain_numbers(text).encode("utf-8-sig", "replace")), name, story)


def _read_zip(packed: Zip, story: str) -> AdventureFile:
    if len(packed.sizes) > MOST_FILES:
        raise RuleError(f"An adventure's zip holds up to {MOST_FILES:,} files.")
    for member, what in _BY_MEMBER.items():
        if packed.holds(member):
            raise _foreign(what)
    name = _the_adventure(packed)
    top, beside = posixpath.dirname(name), Companion()
    if (path := posixpath.join(top, companion.NAME)) in packed.sizes and path != name:
        beside = companion.read_companion(decode(packed.read(path, MOST_TEXT_MB)).text)
    folder = Folder(packed, top)
    if beside.picture and not folder.find(beside.picture.path):
        raise RuleError(f"The file is incomplete: its map, {quoted(beside.picture.path)}, is missing.")
    return replace(_read_text(packed.read(name, MOST_TEXT_MB), _spelt(name), beside, story), folder=folder)


def _the_adventure(packed: Zip) -> str:
    # An editor keeps its settings and its bin in folders whose names begin with a dot.
    shown = [name for name in packed.sizes if "/." not in f"/{name}"]
    # A README is the adventure only if no story is beside it.
    has_story = any(name.lower().endswith((".twee", ".tw", ".html", ".htm")) for name in shown)
    for suffixes in _SUFFIXES:
        names = [name for name in shown if name.lower().endswith(suffixes)]
        names = [it for it in names if not _ABOUT.search(it)] or ([] if has_story else names)
        if names[1:]:
            first, second = (quoted(_spelt(name)) for name in names[:2])
            raise RuleError(f"The zip holds both {first} and {second}. Zip one adventure alone.")
        if names:
            return names[0]
    raise RuleError("This is not an adventure: the zip holds no Markdown file, whose name would end in .md.")


def _read_text(data: bytes, name: str, beside: Companion, story: str) -> AdventureFile:
    for start, what in _BY_FIRST_BYTES.items():
        if re.match(start, data, re.DOTALL):
            raise _foreign(what)
    if len(data) > MOST_TEXT_MB * MEGABYTE:
        raise RuleError(f"An adventure's text can be up to {MOST_TEXT_MB} MB.")
    text = decode(data).text
    if (pasted := _PASTED_JSON.match(text)) and "\n## " not in text:
        text = text[pasted.end() :].rstrip().removesuffix("```")
    if _JSON.match(text):
        if other := _FORMAT.search(text):
            raise _foreign(_BY_FORMAT[other[1]])
        if _TWINE_JSON.search(text):
            raise RuleError(
                "This is a Twine story as JSON. In Twine, choose Export As Twee or Publish to File."
            )
        return AdventureFile(read_one_page(text), beside)
    stem = "".join(letter for letter in PurePosixPath(name).stem if letter.isprintable())
    title = " ".join(stem[:MAX_NAME].split())
    if told := story_in(text, title, story):
        return AdventureFile(told.adventure, notes=told.notes)
    if HTML.match(text):
        raise _foreign("a web page or a drawing, with no Twine story in it. Copy its text, and paste that.")
    adventure, marks = read_marked(text, title, exact=companion.digest_of(text) == beside.digest)
    mapped = companion.on_the_map(adventure, marks, beside.places)
    return AdventureFile(mapped, beside, lost_its_map=bool(marks and not beside.places))


def _foreign(what: str) -> RuleError:
    return RuleError(f"This is not an adventure, but {what}")


def _spelt(name: str) -> str:
    """Finder writes names with their accents apart."""
    return unicodedata.normalize("NFC", name)


def _folded(name: str) -> str:
    return _spelt(name).casefold()
