"""How a fight will go: `match` two sides, then ask for `round_odds`, `simulate` or `win_curve`."""

from rules.tnt.forecast.curve import Point, mr_for, win_curve
from rules.tnt.forecast.exact import RoundOdds, round_odds
from rules.tnt.forecast.matchup import Matchup, match
from rules.tnt.forecast.plans import STALEMATE, Entrant, Move, Plan, Tactics
from rules.tnt.forecast.simulation import FIGHTS, MAX_FIGHTS, Fate, Forecast, simulate

__all__ = [
    "FIGHTS",
    "MAX_FIGHTS",
    "STALEMATE",
    "Entrant",
    "Fate",
    "Forecast",
    "Matchup",
    "Move",
    "Plan",
    "Point",
    "RoundOdds",
    "Tactics",
    "match",
    "mr_for",
    "round_odds",
    "simulate",
    "win_curve",
]
