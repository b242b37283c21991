"""A topic as one campaign plays it."""

from dataclasses import dataclass

from django.urls import reverse

from campaign.access import Seat
from delvekeep.homebrew.house_rules import Switch, switches
from delvekeep.reference.chapters import Topic
from delvekeep.reference.charts import Chart


@dataclass(frozen=True)
class Article:
    topic: Topic
    url: str
    charts: list[Chart]
    switches: list[Switch]


def article(seat: Seat, topic: Topic) -> Article:
    house = switches(seat) if topic.switches else {}
    return Article(
        topic,
        reverse("rule", args=[seat.campaign.pk, topic.slug]),
        [seat.game.charts[name](seat.book) for name in topic.tables],
        [house[name] for name in topic.switches],
    )
