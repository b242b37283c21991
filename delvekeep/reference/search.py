"""Finding words in a campaign's reference, whatever their case or accents."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.access import Seat
from delvekeep.reference.articles import Article, article
from delvekeep.reference.chapters import topics

MOST_HITS = 30
LONGEST_QUERY = 200
_MOST_CACHED = 16
_BEFORE, _SNIPPET = 50, 180


@dataclass(frozen=True)
class Hit:
    """All three are plain text."""

    title: str
    url: str
    snippet: str


@dataclass(frozen=True)
class _Passage:
    name: str
    title: str
    url: str
    text: str


# Each passage with its kind, its folded name, and its folded name and text.
_Index = list[tuple[str, _Passage, str, str]]
_indexes: dict[tuple[object, ...], _Index] = {}


def search(seat: Seat, query: str) -> list[Hit]:
    """Topics, table rows and rulings in which each word of the query begins a word, best first."""
    wanted = re.findall(r"\w+", _fold(query[:LONGEST_QUERY]))
    if not wanted:
        return []
    stems = [_stem(word) for word in wanted]
    patterns = [re.compile(rf"(?<!\w){re.escape(stem)}") for stem in stems]
    found = []
    for kind, passage, name, whole in _index(seat):
        if all(map(whole.__contains__, stems)) and all(pattern.search(whole) for pattern in patterns):
            exact = re.findall(r"\w+", name) == wanted
            named = kind != "ruling" and all(pattern.search(name) for pattern in patterns)
            found.append(((not exact or not named, not named, kind != "topic"), passage))
    found.sort(key=lambda each: each[0])
    return [Hit(each.title, each.url, _snippet(each.text, patterns)) for _, each in found[:MOST_HITS]]


def _index(seat: Seat) -> _Index:
    options = seat.campaign.options
    key = (seat.campaign.pk, seat.game.key, options.edition, repr(options.house_rules))
    if index := _indexes.get(key):
        return index
    if len(_indexes) >= _MOST_CACHED:
        _indexes.clear()
    index = _indexes[key] = [
        (kind, passage, _fold(passage.name), _fold(f"{passage.name} {passage.text}"))
        for topic in topics(seat.game.key).values()
        for kind, passage in _passages(article(seat, topic))
    ]
    return index


def _passages(page: Article) -> Iterator[tuple[str, _Passage]]:
    topic = page.topic
    house = (f"House rule: {each.label} ({each.value}). {each.help}" for each in page.switches)
    places = (each.directions for each in topic.places)
    yield "topic", _Passage(topic.title, topic.title, page.url, " ".join([topic.words, *house, *places]))
    for chart in page.charts:
        for row in chart.rows:
            cells = zip(chart.columns[1:], row.cells, strict=True)
            figures = " · ".join(f"{column}: {cell}" for column, cell in cells if cell != "–")
            text = " ".join(filter(None, (row.mark and f"({row.mark})", row.note, figures)))
            url = f"{page.url}#{chart.anchor}-{row.anchor}"
            yield "row", _Passage(row.name, f"{row.name} · {topic.title}", url, text)
    for number, ruling in enumerate(topic.rulings, 1):
        title = f"Our ruling: {ruling.question}"
        yield "ruling", _Passage(ruling.question, title, f"{page.url}#ruling-{number}", ruling.answer)


def _fold(text: str) -> str:
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _stem(word: str) -> str:
    """So that "grapple" finds "Grappling", and "botches" finds "botch"."""
    return re.sub(r"(?<=\w{3})(ing|es|ed|e|s)$", "", word) if len(word) > 4 else word


def _snippet(text: str, patterns: list[re.Pattern[str]]) -> str:
    """Cut between words, since folding changes a word's length."""
    words = text.split()
    first = next((n for n, word in enumerate(words) if any(each.search(_fold(word)) for each in patterns)), 0)
    start = 0 if len(text) <= _SNIPPET else first
    while start and len(" ".join(words[start - 1 : first])) <= _BEFORE:
        start -= 1
    rest = " ".join(words[start:])
    cut = rest if len(rest) <= _SNIPPET else rest[:_SNIPPET].rsplit(" ", 1)[0] + " …"
    return "… " * bool(start) + cut
