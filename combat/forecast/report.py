"""A forecast for a GM's page. It takes a while, so call it from a page or a preview, never from an action."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from campaign.access import Seat
from campaign.templatetags.ui import percent
from characters.loaded import LoadedCharacter
from rules import tnt
from rules.errors import RuleError
from rules.explain import Line, Number
from rules.tnt import forecast
from rules.tnt.combat import Carried, difficulty_rating
from rules.tnt.forecast import Entrant, Forecast, Matchup, Plan, Point, RoundOdds, Tactics

FIGHTS = 4_000
_WORK = 8_000_000
# Always the same dice, so that the figures move only when the fight does.
_SEED = 0
_NEAR_ENOUGH = 0.08

Who = LoadedCharacter | tnt.Creature | Entrant


@dataclass(frozen=True)
class ForecastOptions:
    chance: int
    found: Point

    @property
    def near(self) -> bool:
        return abs(self.found.win - self.chance / 100) <= _NEAR_ENOUGH

    @property
    def monsters(self) -> str:
        return ", ".join(f"{count} of MR {mr:,}" for mr, count in Counter(self.found.mrs).items())


@dataclass(frozen=True, slots=True)
class PlotPoint:
    """In the units of the plot's SVG."""

    x: int
    y: int
    total_mr: int


@dataclass(frozen=True)
class Plot:
    """`now` is the fight as it stands, unless that lies off the slope."""

    points: Sequence[Point]
    line: Sequence[PlotPoint]
    ticks: Sequence[PlotPoint]
    now: PlotPoint | None
    total_mr: int


@dataclass(frozen=True)
class Report:
    """With a `problem` there is nothing else to show."""

    problem: str = ""
    tactics: Tactics = Tactics.MELEE
    rating: Number | None = None
    foes_rating: Number | None = None
    odds: RoundOdds | None = None
    outcome: Forecast | None = None
    plot: Plot | None = None
    wanted: ForecastOptions | None = None
    plans: Sequence[str] = ()


def report(
    seat: Seat,
    party: Sequence[Who],
    foes: Sequence[Who],
    tactics: Tactics | str = Tactics.MELEE,
    wanted_chance: int | None = None,
) -> Report:
    """For `combat/forecast/report.html`, as `report`. `wanted_chance` is in per cent."""
    tactics = Tactics(tactics)
    try:
        matchup = _match(seat, party, foes, tactics)
        curve = forecast.win_curve(matchup, _SEED)
        wanted = None
        if wanted_chance is not None and curve:
            found = forecast.mr_for(matchup, curve, wanted_chance / 100, _SEED)
            wanted = ForecastOptions(wanted_chance, found)
    except RuleError as error:
        return Report(str(error), tactics)
    outcome = forecast.simulate(matchup, FIGHTS, _SEED, _WORK)
    return Report(
        tactics=tactics,
        rating=matchup.rating,
        foes_rating=_difficulty(matchup.foes.plans),
        odds=forecast.round_odds(matchup),
        outcome=outcome,
        plot=plot(curve, matchup.total_mr, outcome.win) if len(curve) > 1 else None,
        wanted=wanted,
        plans=[said for plan in (*matchup.party.plans, *matchup.foes.plans) if (said := _in_words(plan))],
    )


def headline(seat: Seat, party: Sequence[Who], foes: Sequence[Who]) -> str:
    """The forecast in a sentence."""
    try:
        outcome = forecast.simulate(_match(seat, party, foes, Tactics.MELEE), FIGHTS, _SEED, _WORK)
    except RuleError as error:
        return str(error)
    rounds = round(outcome.rounds)
    return (
        f"Forecast: in plain melee the party wins {percent(outcome.win)} of {outcome.fights:,} simulated"
        f" fights, which last about {rounds} round{'s' * (rounds != 1)}."
    )


def win_chance(seat: Seat, party: Sequence[Who], foes: Sequence[Who], share: float = 1) -> float:
    """In plain melee. One of several line-ups that might be met takes only its `share` of the work."""
    matchup = _match(seat, party, foes, Tactics.MELEE)
    return forecast.simulate(matchup, max(round(FIGHTS * share), 1), _SEED, round(_WORK * share)).win


def _match(seat: Seat, party: Sequence[Who], foes: Sequence[Who], tactics: Tactics) -> Matchup:
    seat.must_be_gm()
    return forecast.match([*map(entrant, party)], [*map(entrant, foes)], seat.book, tactics)


def entrant(who: Who, carried: Carried | None = None) -> Entrant:
    if isinstance(who, LoadedCharacter):
        held_back = who.view.current("ESS").value - who.spendable_ess
        return Entrant(who.being, who.tags, held_back, carried or Carried())
    return Entrant(who) if isinstance(who, tnt.Creature) else who


def _difficulty(foes: Sequence[Plan]) -> Number:
    """Total MR with a tenth more for each special ability. A full sheet counts its combat rating."""
    lines: list[Line] = []
    for foe in foes:
        if isinstance(foe.view, tnt.CreatureSheet) and isinstance(foe.being, tnt.Creature):
            lines.append(Line(foe.view.name, foe.view.fighting_mr))
            abilities = difficulty_rating(foe.view.fighting_mr, len(foe.being.abilities))
            lines += abilities.lines[1:]
        else:
            lines += tnt.combat_rating([foe.view]).lines
    return Number(tuple(lines))


def _in_words(plan: Plan) -> str:
    if isinstance(plan.being, tnt.Creature):
        casts = f"casts {plan.spell.name} while its ESS lasts" if plan.spell and plan.casts else ""
        return casts and f"{plan.view.name} {casts}, at most {_times(plan.casts)}."
    steps = []
    if plan.spell and plan.casts:
        steps.append(f"casts {plan.spell.name} {_times(plan.casts)}")
    if plan.shot:
        steps.append(f"uses the {plan.shot.key} {_times(plan.shot.left or 0)}")
    return f"{plan.view.name} {', then '.join(steps)}, then fights hand to hand." if steps else ""


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 344, 22, 142
_MOST_TICKS = 6


def plot(curve: Sequence[Point], total_mr: int, win: float) -> Plot:
    least, most = curve[0].total_mr, curve[-1].total_mr
    # The axis stretches to reach the fight, but never so far that the slope is lost.
    shown = 2 * least - most <= total_mr <= 2 * most - least
    low, high = (min(least, total_mr), max(most, total_mr)) if shown else (least, most)

    def mark(mr: int, chance: float = 0) -> PlotPoint:
        x = _LEFT + (_RIGHT - _LEFT) * (mr - low) / (high - low)
        return PlotPoint(round(x), round(_BOTTOM - (_BOTTOM - _TOP) * chance), mr)

    chances = {point.total_mr: point.win for point in curve} | ({total_mr: win} if shown else {})
    steps = (size * 10**power for power in range(8) for size in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step < _MOST_TICKS)
    return Plot(
        points=curve,
        line=[mark(mr, chance) for mr, chance in sorted(chances.items())],
        ticks=[mark(mr) for mr in range(low + -low % step, high + 1, step)],
        now=mark(total_mr, win) if shown else None,
        total_mr=total_mr,
    )
