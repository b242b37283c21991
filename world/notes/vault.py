"""All the notes that were brought, nested as their folders are, and what a link among them leads to."""

import posixpath
from collections import defaultdict
from collections.abc import Iterator

from plumbing.zips import MEGABYTE
from rules.adventures.picture_links import is_picture
from rules.errors import RuleError
from world.models import Kind
from world.notes import notion
from world.notes.files import File
from world.notes.note import Note, as_title, kind_of_folder, read_note, stem
from world.notes.record import PREFIX, Facts
from world.wiki.links import folded

MOST_NOTES, MOST_TEXT_MB, DEEPEST = 20_000, 50, 40
# Among files of one name, a link looks this far for the nearest.
_MOST_NAMESAKES = 200
INDEX_MARK = f"{PREFIX}index: true"


def must_fit(files: list[File]) -> None:
    sizes = [min(each.size, MEGABYTE) for each in files if each.is_note or notion.is_database(each)]
    if len(sizes) > MOST_NOTES or sum(sizes) > MOST_TEXT_MB * MEGABYTE:
        limit = f"{MOST_NOTES:,} notes and {MOST_TEXT_MB} MB of text"
        raise RuleError(f"One import takes up to {limit}. Import one of its folders at a time.")


class Vault:
    """In `notes`, each comes after the one that it is in."""

    def __init__(self, files: list[File]) -> None:
        must_fit(files)
        self.top = _top(files)
        self.skipped: dict[str, str] = {}
        self.pictures = [each for each in files if is_picture(each.path)]
        self._tables: dict[Note, list[list[str]]] = {}
        self._by_source: dict[str, Note] = {}
        # Whatever stands directly in one of these is at the top of the wiki.
        self._roots = {self.top.rstrip("/")}
        read = list(self._read(self._without_extras(files)))
        self.notes = self._nested(read)
        self._index(read)

    def named(self, path: str) -> str:
        """As its owner knows it."""
        return notion.without_ids(path.removeprefix(self.top))

    def find(self, to: str, origin: Note, nearby_first: bool) -> Note | File | None:
        """As Obsidian does: by a path from here or from the top, or else by how a path ends, or an alias."""
        if source := notion.source_at(to) or notion.source_of(to):
            return self._by_source.get(source)
        here, wanted = posixpath.dirname(origin.path), _key(to)
        paths = [_key(posixpath.join(here, to)), _key(self.top + to.lstrip("/"))]
        for path in paths if nearby_first or to.startswith(".") else paths[::-1]:
            if found := self._by_path.get(path):
                return found
        # A link that was right before its note was moved still has the name right.
        alike = self._by_ending.get(wanted) or self._by_ending.get(posixpath.basename(wanted), [])
        near = max(alike, key=lambda each: _nearness(each.path, here), default=None)
        return near or self._by_alias.get(folded(to))

    def _without_extras(self, files: list[File]) -> list[File]:
        """The wiki's own download also holds a list of contents and the recaps."""
        index = next((each for each in files if each.path == f"{self.top}index.md"), None)
        try:
            if index is None or INDEX_MARK.encode() not in index.read(megabytes=20):
                return files
        except RuleError:
            return files
        self._roots.add(f"{self.top}wiki")
        for each in files:
            if each.path.startswith(f"{self.top}recaps/"):
                self.skipped[each.path] = "It is a recap, which belongs to the journal."
        return [each for each in files if each is not index and each.path not in self.skipped]

    def _read(self, files: list[File]) -> Iterator[Note]:
        # The first file with an id keeps it: a note before its copy, and a whole table before a view.
        for file in sorted(files, key=lambda each: (not each.path.endswith("_all.csv"), len(each.path))):
            try:
                if note := self._note(file):
                    if note.source in self._by_source:
                        note.source, note.version = file.path, ""
                    self._by_source[note.source] = note
                    yield note
            except RuleError as error:
                self.skipped[file.path] = str(error)

    def _note(self, file: File) -> Note | None:
        if file.path.count("/") > DEEPEST:
            raise RuleError(f"It is more than {DEEPEST} folders deep.")
        if file.is_note:
            note = read_note(file)
            if notion.source_of(file.path) and not note.downloaded:
                notion.tidy(note)
            return note
        if notion.is_database(file):
            if notion.source_of(file.path) in self._by_source:
                return None
            note, self._tables[note] = notion.read_database(file)
            return note
        if not is_picture(file.path):
            raise RuleError("It is neither a Markdown note nor a picture of a kind that pages show.")
        return None

    def _nested(self, notes: list[Note]) -> list[Note]:
        standing_for = self._standing_for_folders(notes)
        folder_of = {note: folder for folder, note in standing_for.items()}
        placed: dict[Note, None] = {}

        def place(note: Note, path: str) -> Note:
            if note not in placed:
                if (above := posixpath.dirname(path)) not in self._roots and above:
                    title = as_title(notion.without_id(posixpath.basename(above)))
                    note.parent = place(
                        standing_for.setdefault(above, Note(above, above, Facts(title))), above
                    )
                    _take_after_parent(note, note.parent)
                placed[note] = None
            return note

        for note in sorted(notes, key=lambda each: each.path):
            place(note, folder_of.get(note, note.path))
        if len(placed) > 2 * MOST_NOTES:
            raise RuleError(f"One import takes up to {MOST_NOTES:,} folders.")
        inside = defaultdict(list)
        for note in placed:
            inside[note.parent].append(note)
        for note, rows in self._tables.items():
            notion.tabulate(note, rows, inside[note])
        return list(placed)

    def _standing_for_folders(self, notes: list[Note]) -> dict[str, Note]:
        """`Nurg.md` stands for the folder `Nurg` beside it, and so does `Nurg/Nurg.md` or `Nurg/index.md`."""
        folders = {folder for note in notes for folder in _folders(note.path)} - self._roots
        found: dict[str, Note] = {}
        for note in notes:
            beside = [each for each in (stem(note.path), *notion.folders_of(note)) if each in folders]
            if free := [each for each in beside if each not in found]:
                found[free[0]] = note
        taken = set(found.values())
        for note in notes:
            folder, name = posixpath.split(stem(note.path))
            own = name.lower() in ("index", "_index", posixpath.basename(folder).lower())
            if (
                own
                and folder in folders
                and folder not in found
                and note not in taken
                and note.source == stem(note.path)
            ):
                found[folder], note.source, note.facts.title = (
                    note,
                    folder,
                    as_title(posixpath.basename(folder)),
                )
        return found

    def _index(self, notes: list[Note]) -> None:
        self._by_path: dict[str, Note | File] = {}
        self._by_ending: dict[str, list[Note | File]] = defaultdict(list)
        self._by_alias = {folded(name): note for note in notes[::-1] for name in note.facts.aliases}
        everything: list[Note | File] = [*notes, *self.pictures]
        for each in everything:
            parts = _key(each.path).split("/")
            self._by_path.setdefault("/".join(parts), each)
            for start in range(max(len(parts) - DEEPEST, 0), len(parts)):
                if len(alike := self._by_ending["/".join(parts[start:])]) < _MOST_NAMESAKES:
                    alike.append(each)


def _top(files: list[File]) -> str:
    """The one folder that holds everything is the collection itself, and no page. Notion has several."""
    shared = posixpath.commonpath([posixpath.dirname(each.path) for each in files]).split("/")
    depth = len(shared) if all(notion.source_of(each.path) for each in files if each.is_note) else 1
    return "".join(f"{part}/" for part in shared[:depth] if part)


def _folders(path: str) -> Iterator[str]:
    while path := posixpath.dirname(path):
        yield path


def _key(path: str) -> str:
    return stem(posixpath.normpath(path)).casefold()


def _nearness(path: str, here: str) -> tuple[int, int]:
    return len(posixpath.commonpath([posixpath.dirname(path), here])), -len(path)


def _take_after_parent(note: Note, parent: Note) -> None:
    note.facts.above = parent.facts.title
    if note.facts.kind == Kind.NOTE and not (note.downloaded or note.is_folder):
        above: Note | None = parent
        while above and not kind_of_folder(above.facts.title):
            above = above.parent
        note.facts.kind = kind_of_folder(above.facts.title) if above else note.facts.kind
