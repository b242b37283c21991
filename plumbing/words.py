"""Text as search compares it. The folding is done here so that every database gives the same answer."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from django.db.models import Q

LONGEST_QUERY = 200
MOST_WORDS = 8
_BEFORE, _SNIPPET = 50, 180

# Thai, Lao, Burmese, Khmer, kana, Han and Hangul: a word may begin anywhere in a run of these.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7a3"
    "\U00020000-\U0003ffff"
)
# Indic vowel signs belong to their words, though `\w` leaves them out.
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff])"
_WORD = re.compile(rf"[{_UNSPACED}]+|{_LETTER}+")
_ASCII_WORD = re.compile("[a-z0-9]+")
_RUN = re.compile(f"[{_UNSPACED}]")
_ACCENT = re.compile("[\u00ad\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u0640\u064b-\u065f\u1dc0-\u1dff]")
# Letters that Unicode does not take apart.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "\u0131": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)

# A stretch of text, and whether it is one that was searched for.
Piece = tuple[str, bool]


def fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    bare = _ACCENT.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare.translate(_PLAIN))


def words(text: str) -> list[str]:
    folded = fold(text)
    return (_ASCII_WORD if folded.isascii() else _WORD).findall(folded)


def indexed(text: str) -> str:
    """Each word once, after a space, as an index stores them."""
    return "".join(f" {word}" for word in dict.fromkeys(words(text)))


def holds(column: str, needle: str) -> Q:
    """LIKE stops at each space to try a needle that starts with one, so its letters sift the rows first."""
    return Q(*((f"{column}__contains", each) for each in dict.fromkeys([needle.strip(), needle])))


@dataclass(frozen=True)
class Query:
    """Matches a text in which each of its words begins a word."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, typed: str) -> "Query":
        return cls(tuple(dict.fromkeys(words(typed[:LONGEST_QUERY])))[:MOST_WORDS])

    @property
    def needles(self) -> list[str]:
        """What `indexed` text has to contain."""
        return [word if _RUN.match(word) else f" {word}" for word in self.words]

    def within(self, column: str) -> Q:
        return Q(*(holds(column, needle) for needle in self.needles))

    def matches(self, text: str) -> bool:
        stored = indexed(text)
        return all(needle in stored for needle in self.needles)

    def closeness(self, title: str) -> int:
        """For sorting: the very title, then a title with all the words, then any other."""
        return 0 if indexed(title).split() == list(self.words) else 1 if self.matches(title) else 2

    def marked(self, text: str) -> list[Piece]:
        pieces: list[Piece] = []
        done = 0
        for start, end in self._spans(text):
            pieces += [(text[done:start], False), (text[start:end], True)]
            done = end
        return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]

    def snippet(self, text: str) -> list[Piece]:
        text = " ".join(text.split())
        if len(text) <= _SNIPPET:
            return self.marked(text)
        first = next(self._spans(text), (0, 0))[0]
        start = max(first - _BEFORE, 0)
        if start:
            start = text.find(" ", start, first) + 1 or start
        end = start + _SNIPPET
        if end < len(text) and (gap := text.rfind(" ", end - 20, end)) > 0:
            end = gap
        return self.marked("… " * bool(start) + text[start:end] + " …" * (end < len(text)))

    def _spans(self, text: str) -> Iterator[tuple[int, int]]:
        """Word by word, since folding changes a text's length."""
        for found in re.finditer(rf"[{_UNSPACED}]+|(?:{_LETTER}|{_ACCENT.pattern})+", text):
            word = fold(found[0])
            if not _RUN.match(word):
                if word.startswith(self.words):
                    yield found.span()
            elif len(word) == len(found[0]):
                for part in re.finditer("|".join(map(re.escape, self.words)), word):
                    yield found.start() + part.start(), found.start() + part.end()
