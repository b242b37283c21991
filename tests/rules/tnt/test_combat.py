from dataclasses import replace

import pytest

from rules.dice.rolls import GivenDice
from rules.errors import RuleError
from rules.tnt import (
    Creature,
    Effect,
    Fighter,
    HouseRules,
    Modifier,
    Side,
    State,
    hurt,
    rescore_round,
    roll_round,
    settle,
    work_out,
)
from tests.rules.tnt.cast import ALDRIC, BOOK, BORIN, SEFA, hero

ORC = Creature("Orc", 20)


def melee(*beings, book=BOOK):
    return [
        Fighter(
            id, being.name, Side.FOES if isinstance(being, Creature) else Side.PARTY, work_out(being, book)
        )
        for id, being in enumerate(beings)
    ]


def shares(outcome):
    return [(share.fighter.name, share.damage, share.loss.value) for share in outcome.shares]


def test_a_monster_weakens_as_it_is_hurt_and_a_boss_does_not():
    troll, boss = Creature("Troll", 34), Creature("Troll", 34, con_mr=34)
    assert (str(work_out(troll, BOOK).melee), work_out(troll, BOOK).save_adds("DEX").value) == ("3d+17", 3)
    assert str(work_out(hurt(troll, 10), BOOK).melee) == "2d+12"
    wounded = work_out(hurt(boss, 10), BOOK)
    assert (str(wounded.melee), wounded.rating, wounded.save_adds("CON").value) == ("3d+17", "34/24", 3)


def test_a_monster_fights_with_one_die_at_mr_1_and_is_dead_at_0():
    last = work_out(hurt(ORC, 19), BOOK)
    assert (str(last.melee), last.state) == ("1d", State.WELL)
    assert work_out(hurt(ORC, 20), BOOK).state == State.DEAD


def test_effects_reach_a_monsters_mr_scores_and_armour():
    effect = Effect(
        "Hex", (Modifier("CON", 10), Modifier("INT", -2), Modifier("armour", 3), Modifier("STR", 1))
    )
    it = work_out(replace(ORC, armour=2, effects=(effect,)), BOOK)
    assert (str(it.melee), it.armour.value) == ("3d+16", 5)
    assert (it.current("INT").value, it.save_adds("INT").value) == (13, 1)


def test_the_samples_lose_a_round_by_32():
    outcome = settle(melee(ALDRIC, BORIN, SEFA, ORC), {0: 20, 1: 30, 2: 30, 3: 112})
    assert (outcome.winner, outcome.margin, outcome.totals[Side.PARTY].value) == (Side.FOES, 32, 80)
    assert shares(outcome) == [("Aldric", 10, 0), ("Borin", 11, 3), ("Sefa", 11, 4)]


def test_sefa_alone_loses_by_20_and_is_incapacitated():
    outcome = settle(melee(SEFA, ORC), {0: 20, 1: 40})
    assert shares(outcome) == [("Sefa", 20, 13)]
    assert work_out(hurt(SEFA, outcome.shares[0].loss.value), BOOK).state == State.INCAPACITATED


def test_spare_points_pass_over_those_at_the_back():
    aldric, borin, sefa, orc = melee(ALDRIC, BORIN, SEFA, ORC)
    outcome = settle([aldric, replace(borin, at_back=True), sefa, orc], {0: 0, 1: 0, 2: 0, 3: 32})
    assert [share.damage for share in outcome.shares] == [11, 10, 11]


def test_spare_points_go_by_mr_and_then_in_listed_order():
    outcome = settle(melee(BORIN, ORC, ORC, Creature("Ogre", 30)), {0: 5, 1: 0, 2: 0, 3: 0})
    assert [share.damage for share in outcome.shares] == [2, 1, 2]


def test_a_tie_hurts_nobody_and_a_missing_total_is_refused():
    outcome = settle(melee(BORIN, ORC), {0: 20, 1: 20})
    assert (outcome.winner, outcome.margin, outcome.shares) == (None, 0, ())
    with pytest.raises(RuleError, match="Orc has not rolled"):
        settle(melee(BORIN, ORC), {0: 20})


def test_the_fallen_neither_roll_nor_take_a_share():
    fighters = melee(hurt(SEFA, 12), ALDRIC, ORC, hurt(ORC, 20))
    assert [roll.fighter.id for roll in roll_round(fighters, GivenDice([1, 2, 3, 4, 5]))] == [1, 2]
    assert shares(settle(fighters, {0: 99, 1: 0, 2: 20})) == [("Aldric", 20, 8)]


def test_characters_score_criticals_and_monsters_only_by_house_rule():
    aldric, orc = roll_round(melee(ALDRIC, ORC), GivenDice([4, 4, 4, 1, 2, 3, 5, 5]))
    assert (aldric.total.value, aldric.critical, orc.total.value, orc.critical) == (33, True, 20, False)
    fierce = melee(ORC, book=BOOK.with_house(HouseRules(monster_criticals=True)))
    assert roll_round(fierce, GivenDice([5, 5, 1, 2]))[0].total.value == 23


def test_a_total_is_never_below_0():
    assert roll_round(melee(hero(scores={"STR": 3})), GivenDice([2]))[0].total.value == 0


def test_rescoring_keeps_the_dice_while_the_numbers_change():
    troll = Creature("Troll", 34)
    (weaker,) = rescore_round(melee(hurt(troll, 10)), {0: [6, 5, 4]}, GivenDice([]))
    assert weaker.total.value == 6 + 5 + 12
    (healed,) = rescore_round(melee(troll), {0: weaker.faces}, GivenDice([]))
    assert healed.total.value == 6 + 5 + 4 + 17


def test_rescoring_throws_only_the_dice_that_lack():
    rolls = rescore_round(melee(Creature("Troll", 34), ORC), {0: [6, 5]}, GivenDice([1, 2, 3]))
    assert [roll.faces for roll in rolls] == [(6, 5, 1), (2, 3)]
