"""A round of combat: `fighter_for` each, `why_not` for what they declare, then `play_round`."""

from rules.tnt.combat.choices import options, why_closed, why_not
from rules.tnt.combat.declarations import (
    CIRCUMSTANCES,
    Carried,
    CombatAction,
    Declaration,
    Size,
    fallback,
    repeat,
)
from rules.tnt.combat.fighters import MAX_FIGHTERS, MAX_MR, Fighter, Shot, Side, difficulty_rating
from rules.tnt.combat.foes import parse_foes
from rules.tnt.combat.lapses import Lapse, review
from rules.tnt.combat.make_fighter import fighter_for
from rules.tnt.combat.outcome import Outcome, Share, settle
from rules.tnt.combat.play import play_round
from rules.tnt.combat.results import Hold, Poisoning, Round, Spent, Struggle, recover_ammunition
from rules.tnt.combat.rolls import FighterRoll, rescore_round, roll_fighter, roll_round
from rules.tnt.combat.scores import Plan, plan_for, range_penalty

__all__ = [
    "CIRCUMSTANCES",
    "MAX_FIGHTERS",
    "MAX_MR",
    "Carried",
    "CombatAction",
    "Declaration",
    "Fighter",
    "FighterRoll",
    "Hold",
    "Lapse",
    "Outcome",
    "Plan",
    "Poisoning",
    "Round",
    "Share",
    "Shot",
    "Side",
    "Size",
    "Spent",
    "Struggle",
    "difficulty_rating",
    "fallback",
    "fighter_for",
    "options",
    "parse_foes",
    "plan_for",
    "play_round",
    "range_penalty",
    "recover_ammunition",
    "repeat",
    "rescore_round",
    "review",
    "roll_fighter",
    "roll_round",
    "settle",
    "why_closed",
    "why_not",
]
