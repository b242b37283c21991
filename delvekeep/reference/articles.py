"""A topic as one campaign plays it."""

from collections.abc import Callable
from dataclasses import dataclass, fields

from django.urls import reverse

from campaign.access import Seat
from delvekeep.reference import pool_charts, tnt_charts
from delvekeep.reference.chapters import Topic
from delvekeep.reference.charts import Chart
from rules import pool, tnt


@dataclass(frozen=True)
class Switch:
    label: str
    help: str
    value: str
    changed: bool


@dataclass(frozen=True)
class Article:
    topic: Topic
    url: str
    charts: list[Chart]
    switches: list[Switch]


@dataclass(frozen=True)
class _Source:
    chart: Callable[[Seat, str], Chart]
    house: Callable[[Seat], tnt.HouseRules | pool.HouseRules]


_SOURCES = {
    "tnt": _Source(lambda seat, name: tnt_charts.CHARTS[name](seat.book), lambda seat: seat.book.house),
    "pool": _Source(
        lambda seat, name: pool_charts.CHARTS[name](seat.pool_book), lambda seat: seat.pool_book.house
    ),
}


def article(seat: Seat, topic: Topic) -> Article:
    source = _SOURCES[seat.game.key]
    return Article(
        topic,
        reverse("rule", args=[seat.campaign.pk, topic.slug]),
        [source.chart(seat, name) for name in topic.tables],
        [_switch(source.house(seat), name) for name in topic.switches],
    )


def _switch(house: tnt.HouseRules | pool.HouseRules, name: str) -> Switch:
    field = {each.name: each for each in fields(house)}[name]
    value = getattr(house, name)
    shown = (
        ("on" if value else "off") if isinstance(value, bool) else f"{value}{'%' * name.endswith('percent')}"
    )
    return Switch(field.metadata["label"], field.metadata["help"], shown, value != field.default)
