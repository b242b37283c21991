"""The footnotes of one drawn text, numbered in the order in which its reader meets them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from django.utils.html import escape

from world.wiki.slots import SLOT

_MARK = re.compile('<sup data-note="([0-9]+)"></sup>')
_MOST = 2_000


@dataclass(frozen=True)
class _Note:
    text: str
    secret: bool


class FootnoteList:
    def __init__(self, stem: str) -> None:
        """Its ids start with the `stem`."""
        self.stem = stem
        # Markdown adds to it: see `rules.markdown.inline_marks`.
        self.marks: list[str] = []
        self._notes: dict[str | int, _Note] = {}
        self._numbers: dict[str | int, int] = {}
        self._defined: list[tuple[str, _Note]] = []
        self._met: list[str | int] = []

    def define(self, label: str, text: str, secret: bool) -> None:
        note = _Note(text, secret)
        self._defined.append((label, note))
        if label not in self._notes or (self._notes[label].secret and not secret):
            self._notes[label] = note

    def take_inline(self, since: int, secret: bool) -> None:
        for at, mark in enumerate(self.marks[since:], since):
            if not mark.startswith("^"):
                self._notes[at] = _Note(mark.strip(), secret)

    def added_to(self, html: str, draw: Callable[[str, bool], str], badge: str) -> str:
        html, items = _MARK.sub(self._mark, html), []
        # The list grows as footnotes refer to others.
        for number, key in enumerate(self._met, 1):
            note, name = self._notes[key], f"{self.stem}-{number}"
            text = _MARK.sub(self._mark, draw(note.text, note.secret)).strip()
            back = f'<a class="footnote-back" href="#{name}-mark" aria-label="Back to mark {number}">↑</a>'
            end = f" {badge * note.secret} {back}"
            text = f"{text[:-4]}{end}</p>" if text.endswith("</p>") else text + end
            items.append(f'<li id="{name}">{text}</li>')
        html += "".join(self._unused(draw, badge))
        return f'{html}<ol class="footnotes" aria-label="Footnotes">{"".join(items)}</ol>' if items else html

    def _unused(self, draw: Callable[[str, bool], str], badge: str) -> Iterator[str]:
        for label, note in self._defined[:_MOST]:
            if note.secret and not (label in self._numbers and self._notes[label] is note):
                text = _MARK.sub(lambda it: escape(f"[{self.marks[int(it[1])]}]"), draw(note.text, True))
                why = f"<small>Nothing refers to this footnote, [^{escape(SLOT.sub('', label))}].</small>"
                yield f'<div class="gm-passage"><span>{badge} {why}</span>{text}</div>'

    def _mark(self, found: re.Match[str]) -> str:
        mark = self.marks[int(found[1])]
        key = mark[1:].lower() if mark.startswith("^") else int(found[1])
        if key not in self._notes or len(self._met) >= _MOST:
            return escape(f"[{mark.strip()}]")
        if first := key not in self._numbers:
            self._met.append(key)
        number = self._numbers.setdefault(key, len(self._met))
        name = f"{self.stem}-{number}"
        own = f' id="{name}-mark"' * first
        link = f'<a href="#{name}"{own} aria-label="Footnote {number}">{number}</a>'
        return f'<sup class="footnote-mark">{link}</sup>'
