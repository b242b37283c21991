"""What a page becomes when its note comes in, given what both were when they last agreed."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum

from rules.markdown import passages
from rules.markdown.links import LINK
from world.models import Kind
from world.notes.record import Facts
from world.wiki.actions import MOST_NAMES
from world.wiki.versions import unrevealed

BOTH = (
    "Your note changed as well as this page. Here is the note's text: take what you want, then delete this."
)
_VERSION = re.compile(r"(?<=/)\?v=\w+")
# A link as it compares, however it is stored.
Meaning = Callable[[re.Match[str]], str]


class Outcome(StrEnum):
    NEW = "new"
    SAME = "same"
    CHANGED = "changed"
    # Players read the page, so what is new in it is secret.
    GUARDED = "guarded"
    BOTH = "both"


@dataclass(frozen=True)
class Texts:
    page: str
    note: str
    base: str | None
    shown: bool
    meaning: Meaning

    def merged(self) -> tuple[str, Outcome]:
        page, note = self._plain(self.page), self._plain(self.note)
        base = None if self.base is None else self._plain(self.base)
        # An empty file is more often one that a sync has not fetched than a note that was cleared.
        if note in (page, base, ""):
            return self.page, Outcome.SAME
        # Hiding and revealing are no edits on a shown page, since nothing hidden comes out of hiding.
        kept = page == (base or "") or (self.shown and _unmarked(page) == _unmarked(base or ""))
        if not kept:
            return self._both(), Outcome.BOTH
        stored = {self.meaning(link): link[0] for link in LINK.finditer(self.page) if "=" in link["to"]}
        text = (
            LINK.sub(lambda link: stored.get(self.meaning(link), link[0]), self.note) if stored else self.note
        )
        guarded = unrevealed(text, self.page).strip() if self.shown else text
        return guarded, Outcome.CHANGED if guarded == text else Outcome.GUARDED

    @property
    def is_new(self) -> bool:
        return bool(self.note) and self._plain(self.note) != self._plain(self.base or "")

    def _plain(self, text: str) -> str:
        return unicodedata.normalize("NFC", _VERSION.sub("", LINK.sub(self.meaning, text))).strip()

    def _both(self) -> str:
        """It takes the place of the note's text from last time, which the page's history keeps."""
        kept = (
            piece + (self.page[each.start : each.end] if each and not each.text.startswith(BOTH) else "")
            for piece, each in passages.pieces(self.page)
        )
        inside = f"{BOTH}\n\n{self.note}"
        # A stray marker in the note would end the passage early.
        if not all(each.well_formed for each in passages.find(self.note)):
            while passages.MARKER.search(inside):
                inside = passages.MARKER.sub(" ", inside)
        return f"{''.join(kept).rstrip()}\n\n{passages.marked(inside)}".lstrip()


def merged_facts(page: Facts, note: Facts, base: Facts) -> Facts:
    """Whatever the note has changed since `base`, laid over the page's own."""

    def one(name: str) -> str:
        return str(getattr(page if getattr(note, name) == getattr(base, name) else note, name))

    def several(name: str) -> list[str]:
        ours, theirs, earlier = (set(getattr(each, name)) for each in (page, note, base))
        return sorted((ours - (earlier - theirs)) | (theirs - earlier))[:MOST_NAMES]

    facts = Facts(one("title"), one("kind"), one("status"), several("tags"), several("aliases"), one("above"))
    return replace(facts, status=(facts.status or "open") if facts.kind == Kind.QUEST else "")


def _unmarked(text: str) -> str:
    return "".join(passages.MARKER.sub("", text).split())
