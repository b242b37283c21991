"""What the page shows of an adventure's odds. For GMs only."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from django.utils.functional import cached_property

from adventures.authoring import lineups, odds_job
from adventures.authoring.graph import Graph, graph_of
from adventures.loading import load
from adventures.models import Adventure, KeptOdds
from campaign.access import Seat
from plumbing.models import Job
from rules.adventures.narration import DEAD, STUCK
from rules.adventures.values import Place

MOST_ROWS = 15
_FATES = {DEAD: "die", STUCK: "stop at a place with no way on", "unfinished": "never finish"}
_FAILURES = {DEAD: "Dead", STUCK: "Stuck", "unfinished": "Unfinished"}
# In standard errors, for 19 times in 20.
_SURE = 1.96


@dataclass(frozen=True)
class Bar:
    """`number` is that of a place, and `kills` the share of those who come to it who die there."""

    label: str
    share: float
    is_bad: bool = False
    number: int = 0
    kills: float = 0
    # The share that fills the chart's width.
    full: float = 1

    @property
    def width(self) -> str:
        return f"{max(100 * self.share / self.full, 0.5 * bool(self.share)):.1f}%"


@dataclass(frozen=True)
class Shade:
    area: str
    x: int
    y: int
    opacity: str
    share: float


@dataclass(frozen=True)
class Report:
    seat: Seat
    row: Adventure

    @cached_property
    def graph(self) -> Graph:
        return graph_of(self.seat, self.row)

    @cached_property
    def kept(self) -> KeptOdds:
        """Unsaved until someone has chosen who goes."""
        return odds_job.kept_odds(self.row) or KeptOdds()

    @cached_property
    def job(self) -> Job | None:
        return odds_job.job_of(self.kept)

    @cached_property
    def is_stale(self) -> bool:
        return bool(self.kept.pk) and self.kept.basis != odds_job.basis_of(self.seat, self.row, self.kept)

    @property
    def is_coming(self) -> bool:
        """Whether newer figures are to be waited for."""
        return self.is_stale and not (self.job.finished if self.job else self.seat.campaign.archived)

    @property
    def who(self) -> str:
        return lineups.in_words(lineups.members(self.seat, self.kept), self.kept.rolled)

    @property
    def gets_out(self) -> float:
        return min(sum(each.share for each in self.endings if not each.is_bad), 1)

    @property
    def outcomes(self) -> list[tuple[str, float]]:
        """Those that some run came to."""
        shares = dict(self.kept.figures["endings"])
        found = [
            ("reach an ending alive", self.gets_out),
            *((it, shares[word]) for word, it in _FATES.items()),
        ]
        return [(words, share) for words, share in found if share]

    @property
    def margin(self) -> float:
        """In points, at its widest. The luck of rolling new characters adds to that of the runs."""
        samples = (self.kept.figures[each] for each in ("runs", "parties"))
        return 100 * _SURE * math.sqrt(sum(0.25 / count for count in samples if count))

    @cached_property
    def endings(self) -> list[Bar]:
        shares = [(word, share) for word, share in self.kept.figures["endings"] if share or word == DEAD]
        good = _few([Bar(word, share) for word, share in shares if word not in _FAILURES], "other endings")
        return good + [Bar(_FAILURES[word], share, True) for word, share in shares if word in _FAILURES]

    @property
    def survivors(self) -> list[Bar]:
        alive = self.kept.figures["got_out"]
        return [Bar(*each) for each in alive] if alive[1:] else []

    @property
    def deaths(self) -> list[Bar]:
        return _stretched(_few(self._at_places("deaths"), "other places"))

    @property
    def standstills(self) -> list[Bar]:
        return _stretched(_few([*self._at_places("stuck"), *self._at_places("unfinished")], "other places"))

    @property
    def unvisited(self) -> list[Place]:
        visited = dict(self.kept.figures["visits"])
        return [each for each in load(self.row).places if each.number not in visited]

    @property
    def shades(self) -> list[Shade]:
        deaths = self._at_places("deaths") if self.kept.figures else []
        chart, worst = self.graph.chart, max((each.share for each in deaths), default=1)
        return [
            Shade(chart.areas[it.number], int(x), int(y), f"{0.08 + 0.32 * it.share / worst:.2f}", it.share)
            for it in deaths
            for x, y in [chart.centres[it.number]]
        ]

    def _at_places(self, figure: str) -> list[Bar]:
        """Figures that are out of date may name a place that has gone."""
        places, visits = load(self.row).by_number, dict(self.kept.figures["visits"])
        return [
            Bar(places[number].heading, share, True, number, share / visits.get(number, share))
            for number, share in self.kept.figures[figure]
            if number in places
        ]


def _few(bars: Iterable[Bar], others: str) -> list[Bar]:
    every = sorted(bars, key=lambda each: -each.share)
    rest = every[MOST_ROWS:]
    if not rest[1:]:
        return every
    return [*every[:MOST_ROWS], Bar(f"{len(rest):,} {others}", sum(it.share for it in rest), rest[0].is_bad)]


def _stretched(bars: list[Bar]) -> list[Bar]:
    return [replace(bar, full=max(each.share for each in bars)) for bar in bars]
