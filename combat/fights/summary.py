"""An ended fight as one person may see it."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from campaign.access import Seat, seated
from characters.faces.drawing import remembered
from characters.faces.kinds import kind_of
from characters.models import Character, Shown
from combat import access
from combat.bands import FULL_PIP, Look
from combat.fights.endings import Ending
from combat.models import Combatant, Fight
from combat.rounds.missiles import left_by
from rules.emblems import PERSON, guess
from rules.tnt.combat import Side


@dataclass(frozen=True)
class CombatantSummary:
    """`lost` is empty for those whose numbers are secret."""

    name: str
    lost: str
    fate: str
    look: Look


@dataclass(frozen=True)
class Summary:
    fight_id: int
    title: str
    rounds: int
    party: list[CombatantSummary]
    foes: list[CombatantSummary]

    @property
    def sides(self) -> list[tuple[str, str, list[CombatantSummary]]]:
        return [(Side.PARTY.value, "The party", self.party), (Side.FOES.value, "The foes", self.foes)]


def record(seat: Seat, fight: Fight) -> Summary:
    sides: dict[str, list[CombatantSummary]] = {side: [] for side in Side}
    for each in fight.summary["people"]:
        if seat.is_gm or each["shown"] != Shown.HIDDEN:
            lost = f"−{each['lost']:,} {each['unit']}" if each["lost"] else "unhurt"
            known = seat.is_gm or each["shown"] == Shown.FULL
            look = _look(fight, each)
            sides[each["side"]].append(CombatantSummary(each["name"], lost * known, each["fate"], look))
    title = str(Ending(fight.outcome).label)
    return Summary(fight.pk, title, fight.round - 1, sides[Side.PARTY], sides[Side.FOES])


def _look(fight: Fight, person: dict[str, Any]) -> Look:
    """Fights that ended before there were emblems kept none."""
    name, fate = person["name"], person["fate"]
    face = remembered(
        fight.campaign_id, person.get("portrait", ""), person.get("emblem") or guess(name, PERSON)
    )
    hidden = person["shown"] == Shown.HIDDEN
    return Look(kind_of(name), face, fate or "standing", 0 if fate else FULL_PIP, hidden=hidden)


def losses(seat: Seat) -> list[tuple[Character, str]]:
    """Who has left what behind, in all the fights that are over."""
    return [(owner, left_by(own)) for owner, own in groupby(_left_behind(seat), lambda row: row.character)]


@seated
def _left_behind(seat: Seat) -> QuerySet[Combatant]:
    return access.left_behind(seat).order_by("character", "pk")
