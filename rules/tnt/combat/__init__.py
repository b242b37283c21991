"""A round of combat in two steps: everyone rolls, then the totals are settled."""

from rules.tnt.combat.fighters import MAX_FIGHTERS, MAX_MR, Fighter, Side
from rules.tnt.combat.foes import parse_foes
from rules.tnt.combat.rolling import FighterRoll, rescore_round, roll_fighter, roll_round
from rules.tnt.combat.settling import Outcome, Share, settle

__all__ = [
    "MAX_FIGHTERS",
    "MAX_MR",
    "Fighter",
    "FighterRoll",
    "Outcome",
    "Share",
    "Side",
    "parse_foes",
    "rescore_round",
    "roll_fighter",
    "roll_round",
    "settle",
]
