"""Fighters and rounds for the combat tests."""

from rules.dice.rolls import GivenDice
from rules.tnt import Creature
from rules.tnt.combat import Carried, CombatAction, Declaration, Side, fighter_for, play_round
from tests.rules.tnt.cast import BOOK

ORC = Creature("Orc", 20)
_OWN = ("conditions", "tags", "poisoned", "casts", "shoots")


def one(id, being, act=CombatAction.FIGHT, carried=None, **how):
    own = {name: how.pop(name) for name in _OWN if name in how}
    side = Side.FOES if isinstance(being, Creature) else Side.PARTY
    said = Declaration(act, **how)
    return fighter_for(id, being, side, BOOK, declaration=said, carried=carried or Carried(), **own)


def play(*fighters, faces=None, typed=None, shares=None):
    """Fails if a die is needed that was not given."""
    return play_round(fighters, faces or {}, GivenDice(()), typed, shares)


def total(fighter, *faces):
    return play(fighter, faces={fighter.id: faces}).rolls[0].total.value


def losses(played):
    return {share.fighter.id: share.loss.value for share in played.shares}


def damage(played):
    return {share.fighter.id: share.damage for share in played.shares}
