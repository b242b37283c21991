"""One note, read from its file: its title, what its front matter says, and its text."""

import re
from dataclasses import dataclass, field

import yaml

from rules.errors import RuleError
from rules.markdown.links import blank_code
from rules.markdown.passages import FRONT_MATTER, without
from rules.text import decode
from world.models import Kind, Readers, Status
from world.notes.files import File
from world.notes.record import PREFIX, Facts, digest
from world.wiki import front_matter, page_text
from world.wiki.actions import LONGEST_ALIAS, LONGEST_TAG, MOST_NAMES
from world.wiki.links import folded

LONGEST_TITLE = 120
_OURS = re.compile(rf"^{PREFIX}(\w+):(.{{0,1000}}\n(?:[ \t].{{0,200}}\n){{0,5}})", re.MULTILINE)
_KIND = re.compile(r"^(?:kind|type|category):[ \t\"'\[]*(\w+)", re.MULTILINE | re.IGNORECASE)
_STATUS = re.compile(r"^status:[ \t\"']*(\w+)", re.MULTILINE | re.IGNORECASE)
_STAMP = re.compile(r"(page:[0-9]{1,12}-[0-9]{1,18}) ([0-9.]{1,24}) (\w{8})")
# Not a colour, nor a number such as that of a room.
_TAG = re.compile(r"(?<!\S)#(?![0-9a-fA-F]{6}\b)([^\W\d][\w/-]*+)(?![;\"])")
HEADING = re.compile(r"# +(?P<title>.*)\n*")
# What GMs call each kind, in front matter or as a folder's name.
_KINDS = {
    word: kind.value
    for kind, words in {
        Kind.PLACE: "place places location locations region regions settlement settlements city cities",
        Kind.PERSON: "person people npc npcs character characters",
        Kind.FACTION: "faction factions organisation organisations organization organizations guild guilds",
        Kind.QUEST: "quest quests",
        Kind.HANDOUT: "handout handouts",
    }.items()
    for word in words.split()
}
_STATUSES = {"completed": "done", "complete": "done", "finished": "done", **{it: it for it in Status.values}}


@dataclass(eq=False)
class Note:
    """A folder is one too. It has no `digest` unless a note stands for it."""

    path: str
    source: str
    facts: Facts
    text: str = ""
    digest: str = ""
    parent: "Note | None" = None
    private: bool = False
    # Whether the wiki's download wrote it, so that it needs no tidying.
    downloaded: bool = False
    # In a GM's download, the page's version then, and the digest of its facts.
    version: str = ""
    facts_then: str = ""
    remarks: list[str] = field(default_factory=list)

    @property
    def is_folder(self) -> bool:
        return not self.digest


def as_title(name: str) -> str:
    return " ".join(name.split())[:LONGEST_TITLE].strip() or "Untitled"


def stem(path: str) -> str:
    return re.sub(r"\.(?:md|markdown|csv)$", "", path, flags=re.IGNORECASE)


def kind_of_folder(title: str) -> str:
    """A quest is listed as open until someone says otherwise, so a folder's name does not make one."""
    kind = _KINDS.get(title.lower().strip("0123456789 .-_"), "")
    return "" if kind == Kind.QUEST else kind


def read_note(file: File) -> Note:
    if file.name.lower().endswith(".excalidraw.md"):
        raise RuleError("It is a drawing. Export it as a PNG picture.")
    decoded = decode(file.read(megabytes=1), may_be_empty=True)
    text = decoded.text.strip()
    page_text.must_fit(text)
    note = Note(file.path, stem(file.path), Facts(as_title(stem(file.name))), digest=digest(text))
    if not (text.isascii() or decoded.encoding.lower().startswith("utf")):
        guess = f"It is not saved as UTF-8, and was read as {decoded.encoding}, which is a guess."
        note.remarks.append(f"{guess} If its letters are wrong, save it as UTF-8 and import again.")
    if front := FRONT_MATTER.match(text):
        _take_fields(note, front["fields"])
        text = f"---\n{_OURS.sub('', front['fields'])}---{text[front.end() :]}"
    named = front_matter.read(text)
    note.text = named.text if note.downloaded else _without_title(named.text, note.facts.title)
    name(note, named.tags + ([] if note.downloaded else _tags_in(note.text)), named.aliases)
    return note


def name(note: Note, tags: list[str], aliases: list[str]) -> None:
    note.facts.tags = _fitting(note, [tag.lower() for tag in tags], LONGEST_TAG)
    note.facts.aliases = _fitting(note, aliases, LONGEST_ALIAS)


def _tags_in(text: str) -> list[str]:
    """Readers see a page's tags, so one in a secret passage is none."""
    return _TAG.findall(blank_code(without(text))) if _TAG.search(text) else []


def _fitting(note: Note, names: list[str], longest: int) -> list[str]:
    kept = [each for each in dict.fromkeys(names) if len(each) <= longest][:MOST_NAMES]
    if left := [each for each in names if each not in kept]:
        note.remarks.append(f"A page takes {MOST_NAMES} short names, so it lacks {', '.join(left)}.")
    return sorted(kept)


def _take_fields(note: Note, fields: str) -> None:
    ours, facts = {key: _scalar(value) for key, value in _OURS.findall(fields)}, note.facts
    note.downloaded, note.private = "kind" in ours, ours.get("audience") == Readers.PRIVATE
    kind, status = (found[1].lower() if (found := it.search(fields)) else "" for it in (_KIND, _STATUS))
    facts.title = ours.get("title", "")[:LONGEST_TITLE].strip() or facts.title
    facts.kind = _KINDS.get(ours.get("kind", kind), Kind.NOTE.value)
    if facts.kind == Kind.QUEST:
        facts.status = _STATUSES.get(ours.get("status", status), Status.OPEN.value)
    if stamp := _STAMP.fullmatch(ours.get("id", "")):
        note.source, note.version, note.facts_then = stamp.groups()


def _scalar(source: str) -> str:
    try:
        value = yaml.load(source, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return ""
    return value if isinstance(value, str) and not re.search(r"[\0-\x1f\ud800-\udfff]", value) else ""


def _without_title(text: str, title: str) -> str:
    """The page shows its title, so a first heading that repeats it would stand twice."""
    front = FRONT_MATTER.match(text)
    head, rest = (text[: front.end()], text[front.end() :].lstrip()) if front else ("", text)
    heading = HEADING.match(rest)
    if heading is None or folded(heading["title"]) != folded(title):
        return text
    return f"{head}\n\n{rest[heading.end() :]}".strip()
