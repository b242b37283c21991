"""Finds the GM-only passages in a text: `:::secret like this :::`, cues, and what other tools hide."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate

from rules.adventures.cues import cue_spans
from rules.markdown import footnotes, link_definitions
from rules.markdown.emptied import widened
from rules.markdown.hidden_text import SIGN, HiddenText, Span

# Three colons before any word open a passage, so that a misspelt marker still hides.
MARKER = re.compile(
    r"(?P<opens>(?<!:)(?::{2,}[ \t]*secrets?\b|:secret\b|:{3,}[^\W\d_]+))|:{3,}", re.IGNORECASE
)
ANY_SIGN = re.compile(f"(?P<colons>{MARKER.pattern})|{SIGN}", re.IGNORECASE | re.MULTILINE)
FRONT_MATTER = re.compile(
    r"\A[\ufeff\s]*+---[ \t]*\n(?P<fields>.*?)^(?:---|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE
)
ASIDE = "Set aside when a player edited the page."
_LINE_ENDS = re.compile(r"(?:[ \t]*\n)+")


@dataclass(frozen=True)
class Passage:
    """`start` and `end` take in the markers, and the space that would show where they had been."""

    start: int
    end: int
    # Without its own markers, though a cue keeps its braces. Passages inside it keep theirs.
    text: str
    well_formed: bool = True
    front_matter: bool = False
    cue: bool = False
    # What a footnote says, when the open text does not refer to it.
    footnote: bool = False
    # The definition of a footnote that nothing refers to, or of a link that the open text does not use.
    unused: bool = False

    @property
    def set_aside(self) -> bool:
        return self.text.startswith(ASIDE)

    @property
    def revealable(self) -> bool:
        """What was set aside has lost its place, so the GM first moves it back."""
        return self.well_formed and not (self.front_matter or self.set_aside or self.cue or self.footnote)


# One save asks about the same two texts many times, most of them under the write lock.
@lru_cache(maxsize=16)
def find(text: str, unused: bool = True) -> tuple[Passage, ...]:
    """The outermost passages. A post draws its definitions as text, so it asks for none that are `unused`."""
    found = find_with_cues(text)
    return _with_definitions(text, found, unused) if "]:" in text else found


def _with_definitions(text: str, found: tuple[Passage, ...], unused: bool) -> tuple[Passage, ...]:
    """They are looked for in the open text, as its reader would find them there."""
    starts = [0, *(each.end for each in found)]
    stretches = [
        text[start:end] for start, end in zip(starts, [*(it.start for it in found), len(text)], strict=True)
    ]
    lengths = [0, *accumulate(map(len, stretches))]

    def in_text(at: int) -> int:
        stretch = bisect_right(lengths, at) - 1
        return starts[stretch] + at - lengths[stretch]

    notes = []
    for each in _definitions(" ".join(text[it.start : it.end] for it in found), "".join(stretches)):
        start, end = in_text(each.start), in_text(each.end - 1) + 1
        # With a backslash, a link's definition is drawn as it was typed.
        words = text[start:end] if each.footnote else text[start:end].replace("[", "\\[", 1)
        if unused or not each.unused:
            notes.append(replace(each, start=start, end=end_of(text, start, end), text=words))
    outermost: list[Passage] = []
    for each in sorted([*found, *notes], key=lambda each: each.start):
        if not outermost or each.start >= outermost[-1].end:
            outermost.append(each)
    return tuple(outermost)


def _definitions(secrets: str, open_text: str) -> Iterator[Passage]:
    """Where those stand, in the open text, of which its reader is shown nothing."""
    for note in footnotes.unused(secrets, open_text):
        yield Passage(note.start, note.end, "", footnote=True, unused=True)
    for note in footnotes.only_for(secrets, open_text):
        yield Passage(note.start, note.end, "", footnote=True)
    notes = tuple(Passage(each.start, each.end, "") for each in footnotes.definitions(open_text))
    for start, end in link_definitions.unused(blanked(open_text, notes, " ")):
        yield Passage(start, end, "", unused=True)


def find_with_cues(text: str) -> tuple[Passage, ...]:
    """Cues are looked for last, so that no brace changes what a marker hides."""
    secrets = find_marked(text)
    if "{" not in text:
        return secrets
    found: list[Passage] = []
    waiting = list(reversed(secrets))
    for start, end in cue_spans(blanked(text, secrets)):
        while waiting and waiting[-1].start < start:
            found.append(waiting.pop())
        while waiting and waiting[-1].start < end:
            inner = waiting.pop()
            if not inner.well_formed:
                return _with_their_marks(text, [*found, _unclosed(text, start)])
            end = max(end, inner.end)
        found.append(Passage(start, end, text[start:end], cue=True))
    return _with_their_marks(text, [*found, *reversed(waiting)])


def find_marked(text: str) -> tuple[Passage, ...]:
    """All but cues. An unclosed one runs to the end, as does a stray `:::` from the last one on."""
    found: list[Passage] = []
    if front := FRONT_MATTER.match(text):
        found.append(_passage(text, Span(0, front.end(), front["fields"]), front_matter=True))
    others, at = HiddenText(text, MARKER), found[0].end if found else 0
    while sign := ANY_SIGN.search(text, at):
        if sign["colons"] and not sign["opens"]:
            return (*found, _unclosed(text, found[-1].end if found else 0))
        span = _between_colons(text, sign) if sign["opens"] else others.span_at(sign)
        if span is None:
            at = _past_code(text, sign, others.code_end(sign))
            continue
        found.append(_passage(text, span))
        at = found[-1].end
    return tuple(found)


def pieces(text: str, found: tuple[Passage, ...] | None = None) -> Iterator[tuple[str, Passage | None]]:
    """Each stretch of open text, with the passage that follows it."""
    at = 0
    for passage in find(text) if found is None else found:
        yield text[at : passage.start], passage
        at = passage.end
    yield text[at:], None


def without(text: str) -> str:
    return "".join(piece for piece, _ in pieces(text))


def opened(text: str, passage: Passage) -> str:
    """The text with this one passage made public."""
    marked = text[passage.start : passage.end]
    return text[: passage.start] + passage.text + marked[len(marked.rstrip()) :] + text[passage.end :]


def marked(words: str) -> str:
    return f":::secret\n{words}\n:::" if "\n" in words else f":::secret {words} :::"


def hidden(text: str, start: int, end: int) -> str:
    """The text with this stretch made a passage."""
    # Straight before a letter, the closing colons would open another passage.
    gap = " " * text[end : end + 1].isalpha()
    return text[:start] + marked(text[start:end]) + gap + text[end:]


def blanked(text: str, secrets: tuple[Passage, ...], blank: str = "\0") -> str:
    """What is hidden cannot make code, or a cue, of what is not."""
    parts, at = [], 0
    for each in secrets:
        parts += [text[at : each.start], re.sub(r"[^\n]", blank, text[each.start : each.end])]
        at = each.end
    return "".join([*parts, text[at:]])


def _with_their_marks(text: str, found: list[Passage]) -> tuple[Passage, ...]:
    """Cues that stand side by side take with them what they would leave empty."""
    first = 0
    for last, each in enumerate(found):
        after = found[last + 1] if last + 1 < len(found) else None
        latest = after.start if after else len(text)
        if each.cue and after and after.cue and not text[each.end : latest].strip(" ,;"):
            found[last] = replace(each, end=latest)
            continue
        if each.cue:
            start, end = widened(
                text, found[first].start, each.end, found[first - 1].end if first else 0, latest
            )
            found[last] = replace(each, end=min(end_of(text, start, end), latest))
            found[first] = replace(found[first], start=start)
        first = last + 1
    return tuple(found)


def _between_colons(text: str, opener: re.Match[str]) -> Span:
    depth = 0
    for marker in MARKER.finditer(text, opener.start()):
        depth += 1 if marker["opens"] else -1
        if depth == 0:
            return Span(opener.start(), marker.end(), text[opener.end() : marker.start()])
    return Span(opener.start(), len(text), text[opener.end() :], closed=False)


def _past_code(text: str, sign: re.Match[str], end: int) -> int:
    """Code may quote another tool's marks, but this one's hold everywhere."""
    return sign.end() if MARKER.search(text, sign.start(), end) else end


def _passage(text: str, span: Span, front_matter: bool = False) -> Passage:
    depth = sum(1 if marker["opens"] else -1 for marker in MARKER.finditer(span.inside))
    if depth > 0 or not span.closed:
        return _unclosed(text, span.start)
    return Passage(span.start, end_of(text, span.start, span.end), span.inside.strip(), True, front_matter)


def _unclosed(text: str, start: int) -> Passage:
    inside = text[start:]
    while MARKER.search(inside):
        inside = MARKER.sub(" ", inside)
    return Passage(start, len(text), inside.strip(), well_formed=False)


def end_of(text: str, start: int, end: int) -> int:
    """Past the space that would show where this stretch had been."""
    before = text[max(start - 2, 0) : start]
    if before[-1:] in ("", "\n") and (ends := _LINE_ENDS.match(text, end)):
        return ends.end() if before in ("", "\n\n") else text.index("\n", end) + 1
    return end + (before[-1:] in ("", " ", "\n") and text[end : end + 1] == " ")
