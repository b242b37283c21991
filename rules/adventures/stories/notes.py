"""What an author should know of how a story was read."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.adventures.values import Adventure
from rules.names import quoted

MOST_NAMED = 5
# By a note's kind, the heading of its list.
HEADINGS = {
    "file": "About the file",
    "macro": "Macros and variables, which never run",
    "script": "Scripts and styles, which are left out",
    "html": "HTML, pictures and web links, which are left out",
    "comment": "Comments, which are not read aloud",
    "withheld": "Conditional or hidden text, which is not read aloud",
    "always_open": "Conditional or hidden links, which are always open",
    "no_way_back": "Links back, which are left out since no passage leads there, or too many do",
    "special": "Special passages, which are not places",
    "renamed": "Passages with new names",
    "repeated": "Numbers that head two paragraphs",
    "doubtful": "Doubtful turns, whose sentences are read whole",
    "wants_cue": "Paragraphs that seem to want a cue",
    "ending": "Paragraphs that end the tale",
    "left_out": "Page numbers and running heads, which are left out",
}


@dataclass(frozen=True, slots=True)
class Note:
    """`where` is a place's heading, or empty. Both it and `what` are plain text."""

    kind: str
    where: str
    what: str

    def __str__(self) -> str:
        return f"{self.where}: {self.what}" if self.where else self.what


@dataclass(frozen=True)
class Story:
    adventure: Adventure
    notes: tuple[Note, ...]


def by_heading(notes: Sequence[Note]) -> dict[str, list[Note]]:
    lists = {heading: [it for it in notes if it.kind == kind] for kind, heading in HEADINGS.items()}
    return {heading: found for heading, found in lists.items() if found}


def in_sentences(notes: Sequence[Note]) -> list[str]:
    """Short enough for a message, however many there are."""
    sentences = [note.what for note in notes if note.kind == "file"][:MOST_NAMED]
    for heading, found in by_heading([note for note in notes if note.kind != "file"]).items():
        names = list(dict.fromkeys(quoted(note.where or note.what) for note in found))
        more = f" and {len(names) - MOST_NAMED:,} more" * (len(names) > MOST_NAMED)
        sentences.append(f"{heading}: {'see ' * bool(found[0].where)}{', '.join(names[:MOST_NAMED])}{more}.")
    return sentences
