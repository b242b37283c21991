"""How an adventure ends, over many runs. Each game gives a `Party`, and `odds_of` plays it through."""

from rules.adventures.odds.party import Party
from rules.adventures.odds.run import UNFINISHED
from rules.adventures.odds.script import Skipped
from rules.adventures.odds.tally import MOST_RUNS, RUNS, Odds, Trial, odds_of

__all__ = ["MOST_RUNS", "RUNS", "UNFINISHED", "Odds", "Party", "Skipped", "Trial", "odds_of"]
