"""One search of everything in a campaign that a person may know, and of its rules."""

from dataclasses import dataclass
from itertools import islice

from django.db import transaction

from campaign.access import Seat
from campaign.engine.perform import lock
from campaign.log import search as log
from campaign.models import Campaign
from delvekeep.search.sources import SOURCES, Hit
from plumbing.words import Query
from world.wiki import search as wiki

MOST_HITS = 20


@dataclass(frozen=True)
class Group:
    key: str
    name: str
    hits: list[Hit]
    more: bool

    @property
    def closeness(self) -> int:
        return self.hits[0].closeness


def search(seat: Seat, typed: str, most: int = MOST_HITS) -> list[Group]:
    """Up to `most` hits from each source. Those whose best title is closest to the query come first."""
    query = Query.of(typed)
    if not query.words:
        return []
    groups = []
    for name, source in SOURCES.items():
        if hits := list(islice(source(seat, query, most + 1), most + 1)):
            groups.append(Group(source.__name__, name, hits[:most], len(hits) > most))
    return sorted(groups, key=lambda group: group.closeness)


@transaction.atomic
def reindex(campaign: Campaign) -> None:
    """Rebuild `EventWords` and `PageWords`, after Events or pages were written outside an action."""
    lock(campaign.pk)
    log.reindex(campaign)
    wiki.reindex(campaign)
