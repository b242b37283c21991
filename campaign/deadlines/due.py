"""When each wait falls due, as `planning` keeps it on the campaign. Reading it makes no query."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from typing import Any

from campaign.awaited.waits import Wait
from campaign.deadlines.rules import defaults
from campaign.models import Campaign
from plumbing.prepared import update_row

# Why the schedule acts.
ORDERS, AWAY, ITSELF, MISSED = "orders", "away", "itself", "missed"
# The name in `Campaign.waits` of the waits that the schedule adds.
OWN = "deadlines"
# It ends the key of a GMs' wait that a player's answer would also settle.
OR_ANSWERED = ":or"


@dataclass
class Plan:
    """Waits are named by their identity, and fights by their id as text."""

    # Every wait that the schedule could answer, with the hours that it was given.
    hours: dict[str, int] = field(default_factory=dict)
    # The deadlines, in seconds since 1970.
    moments: dict[str, float] = field(default_factory=dict)
    # Those to answer without delay, and why.
    at_once: dict[str, str] = field(default_factory=dict)
    # Those that nobody is shown: they are about to be answered, or a wait that says more stands for them.
    hidden: list[str] = field(default_factory=list)
    # Those that an undo brought back. It outlasts the wait, which may go and come again.
    undone: list[str] = field(default_factory=list)
    # Those that the schedule tried and has left to a person, and why if that needs saying.
    halted: dict[str, str] = field(default_factory=dict)
    # Those that standing orders turned out not to cover.
    uncovered: list[str] = field(default_factory=list)
    # The fight of each wait that is part of one, and its rounds since a person last answered such a wait.
    fights: dict[str, str] = field(default_factory=dict)
    unwatched: dict[str, int] = field(default_factory=dict)
    # For those who missed a deadline, each a stored `Wait`.
    news: list[dict[str, Any]] = field(default_factory=list)

    def stored(self) -> dict[str, object]:
        return {name: value for name, value in asdict(self).items() if value}

    def store(self, campaign: Campaign) -> None:
        campaign.deadlines = self.stored()
        update_row(Campaign, campaign.pk, {"deadlines": campaign.deadlines})


def plan_of(campaign: Campaign) -> Plan:
    return Plan(**deepcopy(campaign.deadlines))


def deadline_of(campaign: Campaign, wait: Wait) -> tuple[datetime, str] | None:
    """The moment, and what is done then as a clause, such as "the save is rolled"."""
    moment = campaign.deadlines.get("moments", {}).get(wait.identity)
    if moment is None or wait.what not in defaults(campaign.game):
        return None
    return datetime.fromtimestamp(moment, UTC), defaults(campaign.game)[wait.what].words


def found_by_sources(campaign: Campaign) -> list[Wait]:
    """The hidden included."""
    if campaign.archived or campaign.deleted_at:
        return []
    return [Wait(**each) for name, kept in (campaign.waits or {}).items() if name != OWN for each in kept]
