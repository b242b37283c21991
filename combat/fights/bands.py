"""A band's figures, which a reader gets only if they may know those of all in it."""

from dataclasses import dataclass

from characters.models import Shown
from combat.bands import Band, banded
from combat.fights.places import CombatantView
from rules.explain import Line, Number

_VIEWS = {
    Shown.HIDDEN: "Hide them from players",
    Shown.NAMED: "Show their names and condition",
    Shown.FULL: "Show everything of them",
}


@dataclass(frozen=True)
class Sums:
    health: int | None = None
    # The roll that each will make, if it is the same for all.
    plan: str = ""
    roll: Number | None = None
    loss: Number | None = None
    falls: int = 0


class FightBand(Band[CombatantView]):
    @property
    def sums(self) -> Sums:
        known = [(each.name, each.numbers) for each in self.standing if each.numbers]
        if not known or len(known) < len(self.standing):
            return Sums()
        plans = {its.will_roll + " each" * (not its.idle) for _, its in known}
        rolls = tuple(Line(name, its.roll.shown.value) for name, its in known if its.roll)
        # As in the log, none loses more than it has.
        losses = tuple(
            Line(name, min(its.share.loss.value, its.view.health.value)) for name, its in known if its.share
        )
        return Sums(
            health=sum(its.view.health.value for _, its in known),
            plan=plans.pop() if len(plans) == 1 else "",
            roll=Number(rolls) if rolls else None,
            loss=Number(losses) if losses else None,
            falls=sum(its.falls for _, its in known),
        )

    @property
    def other_views(self) -> list[tuple[str, str]]:
        now = {each.shown for each in self.members}
        return [(shown.value, label) for shown, label in _VIEWS.items() if now != {shown.value}]


def fight_bands(places: list[CombatantView]) -> list[FightBand]:
    return [FightBand(band.members, band.nth) for band in banded(places)]
