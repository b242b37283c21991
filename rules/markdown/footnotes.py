"""Footnotes: `[^name]` in the text, and a line that starts `[^name]:` for what it says."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from rules.markdown.links import blank_code

REFERENCE = re.compile(r"(?<!\\)\[\^(?P<label>[^\[\]\s]{1,100})\]")
_OPENS = r"[ \t>]*+\[\^[^\[\]\s]{1,100}\]:"
# It runs on to the end of its paragraph, and takes in the indented paragraphs below that.
_DEFINITION = re.compile(
    r"^[ \t>]*+\[\^(?P<label>[^\[\]\s]{1,100})\]:"
    rf"(?P<text>.*(?:\n(?!{_OPENS}|#{{1,6}} )[ \t]*+\S.*"
    rf"|(?:\n[ \t]*+(?=\n))++\n(?!{_OPENS})(?: {{2}}|\t).*)*+)",
    re.MULTILINE,
)
_INDENT = re.compile(r"^(?: {1,4}|\t)", re.MULTILINE)


@dataclass(frozen=True)
class Definition:
    label: str
    start: int
    end: int
    text: str


def definitions(text: str) -> list[Definition]:
    found = _DEFINITION.finditer(blank_code(text)) if "[^" in text else ()
    return [
        Definition(
            it["label"].lower(), *it.span(), _INDENT.sub("", text[it.start("text") : it.end()]).strip()
        )
        for it in found
    ]


def taken_out(text: str, notes: Iterable[Definition]) -> str:
    parts, at = [], 0
    for note in notes:
        parts.append(text[at : note.start])
        at = note.end
    return "".join([*parts, text[at:]])


def only_for(hidden: str, text: str) -> list[Definition]:
    """Those in the `text` that the `hidden` words lead to, and it does not."""
    notes = definitions(text)
    leads: dict[str, set[str]] = {}
    for note in notes:
        leads.setdefault(note.label, set()).update(_labels(note.text))
    in_view = _reached(_labels(blank_code(taken_out(text, notes))), leads)
    secret = _reached(_labels(hidden), leads) - in_view
    return [note for note in notes if note.label in secret]


def unused(hidden: str, text: str) -> list[Definition]:
    """Those in the `text` that neither it nor the `hidden` words lead to, and any second of one name."""
    notes = definitions(text)
    first = {note.label: note for note in reversed(notes)}
    leads = {label: _labels(blank_code(note.text)) for label, note in first.items()}
    used = _reached(_labels(blank_code(taken_out(text, notes))) | _labels(hidden), leads)
    return [note for note in notes if note.label not in used or note is not first[note.label]]


def _labels(text: str) -> set[str]:
    return {label.lower() for label in REFERENCE.findall(text)}


def _reached(labels: set[str], leads: dict[str, set[str]]) -> set[str]:
    waiting = list(labels)
    while waiting:
        further = leads.get(waiting.pop(), set()) - labels
        labels |= further
        waiting += further
    return labels
