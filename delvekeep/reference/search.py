"""Finding words in a campaign's reference, whatever their case or accents."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from campaign.access import Seat
from delvekeep.reference.articles import Article, article
from delvekeep.reference.chapters import topics
from plumbing.words import Query, indexed

MOST_HITS = 30
_MOST_CACHED = 16


@dataclass(frozen=True)
class Hit:
    """All three are plain text."""

    title: str
    url: str
    snippet: str


@dataclass(frozen=True)
class _Passage:
    kind: str
    name: str
    title: str
    url: str
    text: str


# Each passage with its words as an index holds them.
_Index = list[tuple[_Passage, str]]
_indexes: dict[tuple[object, ...], _Index] = {}


def search(seat: Seat, typed: str) -> list[Hit]:
    """Topics, table rows and rulings in which each word of the query begins a word, best first."""
    wanted = Query.of(typed)
    query = Query(tuple(map(_stem, wanted.words)))
    needles, found = query.needles, []
    for passage, whole in _index(seat) if needles else ():
        if all(map(whole.__contains__, needles)):
            named = passage.kind != "ruling" and query.matches(passage.name)
            rank = (not named or wanted.closeness(passage.name) > 0, not named, passage.kind != "topic")
            found.append((rank, passage))
    found.sort(key=lambda each: each[0])
    return [
        Hit(each.title, each.url, "".join(text for text, _ in query.snippet(each.text)))
        for _, each in found[:MOST_HITS]
    ]


def _index(seat: Seat) -> _Index:
    options = seat.campaign.options
    key = (seat.campaign.pk, seat.game.key, options.edition, repr(options.house_rules))
    if index := _indexes.get(key):
        return index
    if len(_indexes) >= _MOST_CACHED:
        _indexes.clear()
    index = _indexes[key] = [
        (passage, indexed(f"{passage.name} {passage.text}"))
        for topic in topics(seat.game.key).values()
        for passage in _passages(article(seat, topic))
    ]
    return index


def _passages(page: Article) -> Iterator[_Passage]:
    topic = page.topic
    house = (f"House rule: {each.label} ({each.shown}). {each.help}" for each in page.switches)
    places = (each.directions for each in topic.places)
    yield _Passage("topic", topic.title, topic.title, page.url, " ".join([topic.words, *house, *places]))
    for chart in page.charts:
        for row in chart.rows:
            cells = zip(chart.columns[1:], row.cells, strict=True)
            figures = " · ".join(f"{column}: {cell}" for column, cell in cells if cell != "–")
            text = " ".join(filter(None, (row.mark and f"({row.mark})", row.note, figures)))
            url = f"{page.url}#{chart.anchor}-{row.anchor}"
            yield _Passage("row", row.name, f"{row.name} · {topic.title}", url, text)
    for number, ruling in enumerate(topic.rulings, 1):
        title = f"Our ruling: {ruling.question}"
        yield _Passage("ruling", ruling.question, title, f"{page.url}#ruling-{number}", ruling.answer)


def _stem(word: str) -> str:
    """So that "grapple" finds "Grappling", and "botches" finds "botch"."""
    return re.sub(r"(?<=\w{3})(ing|es|ed|e|s)$", "", word) if len(word) > 4 else word
