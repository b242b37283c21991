"""What has been made of a passage so far: the words to read aloud, its links and cues, and all the rest."""

import re
from collections import Counter
from dataclasses import dataclass, field

from rules.adventures.stories.twine_files import unescaped
from rules.adventures.stories.writing import Way, cleaned, shortened

LONGEST_NOTE = 200
LONGEST_WITHHELD = 2_000
# Round a link's words, and in the place of what was taken out, until the lines are put together.
OPENS, CLOSES, GAP = "\ue000", "\ue001", "\ue002"

_WORDS_OF_LINK = re.compile(f"{OPENS}[^{OPENS}{CLOSES}]*+{CLOSES}")
_ONLY_JOINS = re.compile(rf"(?:[\W_]|or\b|\d{{1,2}}[.)]|{GAP})*+", re.IGNORECASE)
_MARKS = dict.fromkeys(map(ord, (OPENS, CLOSES, GAP)))
_BEFORE_STOP = re.compile(rf"(?<![ {GAP}]) *+{GAP}[ {GAP}]*+(?=[.,;:!?])")
_HEADING = re.compile(r"(?:#{1,6}+|!{1,6}+(?= ?\w)) *+(.+)")
_ALIGNER = re.compile(r"<=+>?|=+>(?:<=+)?|=*\|+=+|=+\|+")
_BOLD = re.compile(r"''(?=\S)([^'\n]{1,500}+(?:'[^'\n]{1,500}+){0,9}+)''")
_ITALIC = re.compile(r"(?<![:/])//(?=\S)([^/\n]{1,1000}+)//")


@dataclass
class Frame:
    """Something that is open, such as a hook or an `<<if>>`. `label` is the words that a reader clicks."""

    closer: str
    hides: bool = False
    label: str = ""
    # Where its label stands among the pieces, or -1 if that is not read aloud.
    piece: int = 0


@dataclass
class Page:
    pieces: list[str] = field(default_factory=list)
    ways: list[Way] = field(default_factory=list)
    cues: list[str] = field(default_factory=list)
    # Each note's kind and words, once.
    notes: dict[tuple[str, str], None] = field(default_factory=dict)
    # The passages that it holds within itself: from the start, or once a link is pressed.
    includes: list[str] = field(default_factory=list)
    reveals: list[str] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    # Whether only spaces and cues have come since a link.
    after_link: bool = False
    _withheld: list[str] = field(default_factory=list)
    _open: Counter[str] = field(default_factory=Counter)
    _hiding: int = 0
    _labelled: list[Frame] = field(default_factory=list)

    def say(self, words: str) -> None:
        self.after_link = self.after_link and not words.strip(" \t")
        (self._withheld if self._hiding else self.pieces).append(words)

    def drop(self, kind: str, source: str, leaving: str = GAP) -> None:
        self.note(kind, source)
        self.say(leaving)

    def note(self, kind: str, words: str, most: int = LONGEST_NOTE) -> None:
        self.notes[kind, shortened(words[: 2 * most].translate(_MARKS), most)] = None

    def link(self, words: str, target: str) -> None:
        """One with no words of its own takes those that were clicked to reach it."""
        clicked = self._labelled[-1] if self._labelled and not words else None
        if words:
            self.say(f"{OPENS}{words}{CLOSES}")
        elif clicked and clicked.piece >= 0:
            self.pieces[clicked.piece] = f"{OPENS}{clicked.label}{CLOSES}"
        self.ways.append(Way(target, clicked.label if clicked else words))
        if self._hiding > bool(clicked and clicked.hides):
            self.note("always_open", self.ways[-1].wording or target)
        self.after_link = True

    def cue(self, source: str) -> None:
        source = " ".join(source.split())
        if self.after_link:
            last = self.ways[-1]
            self.ways[-1] = Way(last.target, last.wording, (*last.cues, source))
        elif self._hiding:
            self.say(source)
        else:
            self.cues.append(source)
            self.say(GAP)

    def open(self, closer: str, hides: bool = False, label: str = "") -> None:
        frame = Frame(closer, hides, label, piece=-1 if self._hiding else len(self.pieces))
        if label:
            self.say(f"{label} ")
            self._labelled.append(frame)
        self.frames.append(frame)
        self._open[closer] += 1
        self._hiding += hides

    @property
    def is_hiding(self) -> bool:
        return self._hiding > 0

    def is_open(self, closer: str) -> bool:
        return self._open[closer] > 0

    def close(self, closer: str) -> None:
        """With all that was left open inside it."""
        while self.is_open(closer):
            frame = self.frames.pop()
            self._open[frame.closer] -= 1
            self._hiding -= frame.hides
            if frame.label:
                self._labelled.pop()
            if frame.hides and not self._hiding:
                self.end_withheld()
                self.pieces.append(GAP)
            if frame.closer == closer:
                return

    def end_withheld(self) -> None:
        words = "".join(self._withheld)
        if _WORDS_OF_LINK.sub("", words).translate(_MARKS).strip():
            self.note("withheld", words, LONGEST_WITHHELD)
        self._withheld.clear()

    @property
    def aloud(self) -> str:
        """A line that holds only links is left to the exits."""
        lines = (_line(line) for line in "".join(self.pieces).split("\n"))
        return cleaned(unescaped("\n".join(line for line in lines if line is not None)))

    @property
    def words(self) -> str:
        return unescaped(_emphasised("".join(self.pieces).translate(_MARKS)))


def _line(line: str) -> str | None:
    if (OPENS in line or GAP in line) and _ONLY_JOINS.fullmatch(_WORDS_OF_LINK.sub("", line)):
        return None
    line = _BEFORE_STOP.sub("", line).translate(_MARKS).strip().lstrip("> ")
    if _ALIGNER.fullmatch(line):
        return None
    return f"**{heading[1].strip('*# ')}**" if (heading := _HEADING.fullmatch(line)) else _emphasised(line)


def _emphasised(words: str) -> str:
    return _ITALIC.sub(r"*\1*", _BOLD.sub(r"**\1**", words))
