"""What is particular to Notion's export: an id in every name, callouts as HTML, and databases as CSV."""

import csv
import re
from collections.abc import Sequence
from io import StringIO

from rules.errors import RuleError
from rules.text import decode
from world.notes.files import File
from world.notes.note import HEADING, Note, as_title, name, stem
from world.notes.record import Facts, digest
from world.wiki import page_text

_NAMED = re.compile(r" (?P<id>[0-9a-f]{32})(?:_all)?$")
_ADDRESS = re.compile(r"https://(?:[\w-]+\.)?notion\.(?:so|site|com)/[^?#]*?(?P<id>[0-9a-f]{32})(?:[?#]|$)")
_ASIDE = re.compile(r"^(?P<indent> *+)<aside>\n(?P<inside>.*?)(?:^ *</aside>|\Z)", re.MULTILINE | re.DOTALL)
_ICON = re.compile(r"<img [^<>]*>")
_PROPERTIES = re.compile(r"(?:[^\n:]{1,60}: .*(?:\n|\Z))+")
_TAGS = re.compile(r"^Tags?: (.*)\n?", re.MULTILINE)
_RELATION = re.compile(
    r"(?<=: |, )(?P<title>[^:,()\n]{1,200}) \((?P<to>\S{1,600}[0-9a-f]{32}\S{0,20}?)\)(?=,|$)", re.MULTILINE
)


def source_of(path: str) -> str:
    """Empty unless Notion named it."""
    named = _NAMED.search(stem(path))
    return f"notion:{named['id']}" if named else ""


def source_at(address: str) -> str:
    found = _ADDRESS.match(address)
    return f"notion:{found['id']}" if found else ""


def without_id(path: str) -> str:
    return _NAMED.sub("", path)


def without_ids(path: str) -> str:
    return re.sub(r" [0-9a-f]{32}(?:_all)?(?=[./]|$)", "", path)


def folders_of(note: Note) -> list[str]:
    """What the folder of its pages may be called. It has the whole id, none, or its ends if names clash."""
    bare, key = without_id(stem(note.path)), source_of(note.path).removeprefix("notion:")
    return [f"{bare} {key}", f"{bare} {key[:4]}-{key[-4:]}", bare] if key else []


def is_database(file: File) -> bool:
    return file.name.lower().endswith(".csv") and bool(source_of(file.path))


def tidy(note: Note) -> None:
    """The file's name is cut short and lacks some signs, so the title is the first heading."""
    note.source, note.facts.title = source_of(note.path), as_title(without_id(stem(note.path)).split("/")[-1])
    if heading := HEADING.match(note.text):
        note.facts.title, note.text = as_title(heading["title"]), note.text[heading.end() :]
    if properties := _PROPERTIES.match(note.text):
        if tags := _TAGS.search(properties[0]):
            name(note, [tag.strip() for tag in tags[1].split(",") if tag.strip()], [])
        kept = _RELATION.sub(r"[\g<title>](\g<to>)", _TAGS.sub("", properties[0], 1))
        note.text = kept + note.text[properties.end() :]
    note.text = _ASIDE.sub(_callout, note.text).strip()


def _callout(aside: re.Match[str]) -> str:
    lines = [
        line.removeprefix(aside["indent"]) for line in _ICON.sub("", aside["inside"]).strip().split("\n")
    ]
    return "\n".join(f"{aside['indent']}> {line}".rstrip() for line in ["[!note]", *lines])


def read_database(file: File) -> tuple[Note, list[list[str]]]:
    try:
        rows = [row for row in csv.reader(StringIO(decode(file.read(megabytes=20)).text)) if row]
    except csv.Error:
        raise RuleError("Its rows cannot be read.") from None
    title = as_title(without_id(stem(file.name)))
    return Note(file.path, source_of(file.path), Facts(title), digest=digest(str(rows))), rows


def tabulate(note: Note, rows: list[list[str]], inside: Sequence[Note]) -> None:
    """Each row that has a page of its own links to it."""
    paths = {each.facts.title: each.path.split("/", note.path.count("/"))[-1] for each in inside}

    def line(row: list[str]) -> str:
        cells = [_RELATION.sub(r"[\g<title>](\g<to>)", f": {' '.join(cell.split())}")[2:] for cell in row]
        if path := paths.get(as_title(row[0])):
            cells[0] = f"[{cells[0]}](<{path}>)"
        return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"

    text = "\n".join([line(rows[0]), "|" + " --- |" * len(rows[0]), *map(line, rows[1:])])
    try:
        page_text.must_fit(text)
    except RuleError:
        note.remarks.append("Its table is too long for a page, so only the pages of its rows come in.")
    else:
        note.text = text
